"""Everything that `publius.core` offers can be used from `help()` alone."""

import doctest
import inspect
import re

import pandas as pd
import pytest
from publius import core

from tests.made_up_authors import library, write

# These hold, read or write data, so they have no published method to cite.
WITHOUT_A_METHOD = {
    "Contest",
    "Corpus",
    "Document",
    "Features",
    "PubliusError",
    "Selection",
    "Verdict",
    "get_case",
    "load_index",
    "read_path",
    "save_index",
}

every_public_name = pytest.mark.parametrize("name", core.__all__)


def sections(name):
    """The text under each heading of a numpydoc docstring."""
    docstring = inspect.getdoc(getattr(core, name))
    _summary, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", docstring, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def described(section):
    """The names that head an entry with words under it, or that those words explain."""
    names = set(re.findall(r"`(\w+)`", section))
    for head in re.findall(r"^(\S.*)\n {4}\S", section, flags=re.MULTILINE):
        names.update(re.findall(r"\w+", head.partition(" : ")[0]))
    return names


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The files that the examples name."""
    folder = tmp_path_factory.mktemp("examples")
    # A few English words, or an example's English text would be no evidence at all.
    texts = {f"known/{each.author}/{each.id}.txt": f"a text by {each.text}" for each in library(3)}
    texts["unknown/letter.txt"] = write(0, 1200, seed=9)
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    quiz = {
        "First name": ["Ann", "Ann"],
        "Last name": ["Kim", "Lee"],
        "Answer": [write(0, 200), write(1, 200)],
    }
    pd.DataFrame(quiz).to_csv(folder / "quiz.csv", index=False)
    core.save_index(
        core.build_index(core.read_path(folder / "known").corpus), folder / "writers.index"
    )
    return folder


@every_public_name
def test_every_parameter_is_described(name):
    public, found = getattr(core, name), sections(name)
    parameters = set() if public is core.PubliusError else set(inspect.signature(public).parameters)
    assert parameters <= described(found.get("Parameters") or found.get("Attributes", ""))


@pytest.mark.parametrize(
    "name", [name for name in core.__all__ if inspect.isfunction(getattr(core, name))]
)
def test_a_function_says_what_it_returns(name):
    returns_something = inspect.signature(getattr(core, name)).return_annotation is not None
    assert ("Returns" in sections(name)) == returns_something


@pytest.mark.parametrize("name", sorted(set(core.__all__) - WITHOUT_A_METHOD))
def test_a_method_says_where_it_comes_from(name):
    has_a_section = sections(name).keys() & {"References", "Notes"}
    assert has_a_section or "docs/methods.md" in inspect.getdoc(getattr(core, name))


@every_public_name
def test_the_example_runs_and_prints_what_it_shows(name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    # As in docs/python.md, an example may take these two corpora as given.
    names = {each: getattr(core, each) for each in core.__all__}
    names["known"] = core.read_path("known").corpus
    names["unknown"] = core.read_path("unknown", labelled=False).corpus
    test = doctest.DocTestParser().get_doctest(sections(name)["Examples"], names, name, None, 0)
    for example in test.examples:
        assert not example.options.get(doctest.SKIP)
        # What is printed about a reader's own texts can't be shown beforehand.
        example.want = example.want or "..."
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    failed, attempted = runner.run(test, out=report.append)
    assert attempted and not failed, "".join(report)
