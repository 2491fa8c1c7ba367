import gc

import pytest

from core.attribution import Attribution
from core.cases import get_case
from core.corpus import Corpus, Document
from ui.shell import cache


def test_a_job_that_cannot_fit_is_refused_with_the_way_to_run_it(open_page, words_on, monkeypatch):
    monkeypatch.setenv("PUBLIUS_MEMORY_MB", "50")
    app = open_page("pages/models.py", words="upon,enough,apt")
    assert "make run" in words_on(app)
    assert not app.dataframe
    assert cache._reserved_megabytes == []


def test_the_word_lab_answers_while_every_turn_is_taken(open_page, monkeypatch):
    monkeypatch.setattr(cache, "_reserved_megabytes", [100.0, 100.0])
    assert len(open_page(words="upon,enough,vigor").metric) == 3


def test_nothing_from_a_visitors_texts_enters_the_shared_cache(open_page, monkeypatch):
    shared = []
    monkeypatch.setattr(cache, "_shared_slot", shared.append)
    texts = [Document(str(n), "AB"[n % 2], f"tea {'upon ' * n} on {n}") for n in range(8)]
    assert open_page(corpus=Corpus(tuple(texts))).metric
    assert shared == []


def test_a_page_that_is_still_open_keeps_no_result_that_the_cache_has_dropped(open_page):
    def results_held():
        gc.collect()
        return sum(type(each) is Attribution for each in gc.get_objects())

    cache._shared.clear()
    before = results_held()
    app = open_page("pages/attribute.py", case="oz")
    assert results_held() > before
    cache._shared.clear()
    assert app.selectbox and results_held() == before


def test_room_is_made_before_a_cases_text_is_read_and_not_once_it_is_held(
    open_page, monkeypatch, data
):
    data("federalist/pg1404.txt")
    wanted = []
    monkeypatch.setattr("ui.shell.session.make_room", wanted.append)
    get_case("federalist").release_text()
    for _ in range(2):
        open_page("pages/read_a_text.py")
    assert len(wanted) == 1 and wanted[0] > 10


@pytest.mark.parametrize(("needed", "free", "makes_room"), [(200, 210, True), (50, 55, False)])
def test_room_is_made_for_a_big_job_that_would_only_just_fit(monkeypatch, needed, free, makes_room):
    released = []
    monkeypatch.setattr(cache, "free_megabytes", lambda: 1000 if released else free)
    monkeypatch.setattr(cache.background, "release", lambda: released.append(True))
    cache.require_memory(needed)
    assert bool(released) == makes_room
