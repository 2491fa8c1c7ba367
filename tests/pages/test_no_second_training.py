import pytest

from core.methods.blend import Blend
from core.stylometry.features import FeatureTable


@pytest.mark.parametrize(
    ("page", "changes"),
    [
        ("attribute", [{"precision": "50"}, {"closed": "false"}, {"text": "No. 55"}]),
        ("rolling", [{"rolling.window": "250"}, {"closed": "true"}]),
        ("verify", [{"verify.author": "Madison"}]),
        ("style_map", [{"map.view": view} for view in ("MDS", "Tree", "Heat map", "Stability")]),
    ],
)
def test_a_change_of_precision_or_view_trains_nothing(
    open_page, words_on, monkeypatch, data, page, changes
):
    data("federalist/pg1404.txt")
    app = open_page(f"pages/{page}.py")

    def shown():
        return words_on(app), [heading.value for heading in app.subheader]

    def train(*_):
        raise AssertionError("Trained again")

    monkeypatch.setattr(Blend, "fit_views", train)
    monkeypatch.setattr(FeatureTable, "choose", train)
    for change in changes:
        before = shown()
        app.query_params.update(change)
        assert not app.run().exception
        assert shown() != before
