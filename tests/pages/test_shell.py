"""What every page stands on: the link, the tab's store and housekeeping."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from threading import Event, Thread
from types import SimpleNamespace

import altair as alt
import pandas as pd
import pytest

from core.corpus import Corpus, Document
from core.report import Chart, Section
from core.runtime import limits
from ui.components import report
from ui.shell import housekeeping, libraries, patches, queueing, tab
from ui.shell.author_settings import carried_over


def by(*authors):
    return Corpus(tuple(Document(str(row), author, "A") for row, author in enumerate(authors)))


def test_a_renamed_author_keeps_their_place_in_every_setting():
    link = {"without": ["Cy"], "then.upon": ["Cy"], "map.authors": ["Al", "Cy"], "words": ["Cy"]}
    assert carried_over(link, by("Al", "Bo", "Cy"), by("Al", "Bo", "Di")) == {
        **link,
        "without": ["Di"],
        "then.upon": ["Di"],
        "map.authors": ["Al", "Di"],
    }


def test_a_new_name_does_not_change_the_pair():
    carried = carried_over({}, by("Al", "Bo", "Cy"), by("Zed", "Bo", "Cy"))
    assert carried == {"first": ["Zed"], "verify.author": ["Zed"]}


def test_leaving_a_text_out_does_not_change_the_pair():
    before = by("Al", "Al", "Al", "Cy", "Cy", "Bo", "Bo")
    assert carried_over({}, before, Corpus(before.documents[:-1])) == {"second": ["Bo"]}
    assert carried_over({}, before, Corpus(before.documents[1:])) == {}


def test_results_that_differ_only_in_a_chart_are_both_kept():
    def tick_at(place):
        ticks = alt.Chart(pd.DataFrame({"a": [place]})).mark_tick().encode(x="a")
        return Chart("A tick", "", lambda: ticks)

    one = Section("Tree", ["The same words"], charts=[tick_at(1)])
    other = replace(one, charts=[tick_at(2)])
    assert report._identity(one) == report._identity(replace(one)) != report._identity(other)


@pytest.fixture
def absent(monkeypatch):
    """Holds tabs of (minutes away, megabytes), and says which a sweep leaves."""

    def sweep(*tabs):
        held = [
            tab.Tab({"texts": 1}, str(place), megabytes, last_seen=time.monotonic() - 60 * minutes)
            for place, (minutes, megabytes) in enumerate(tabs)
        ]
        monkeypatch.setattr(tab, "_tabs", {each.secret: each for each in held})
        tab.drop_the_long_absent()
        assert [each.secret for each in held if each.state] == list(tab._tabs)
        return list(map(int, tab._tabs))

    return sweep


def test_a_tab_is_held_for_half_an_hour_unless_the_host_says_less(absent, monkeypatch):
    assert absent((31, 1), (36, 1), (4, 1)) == [0, 2]
    monkeypatch.setenv("PUBLIUS_HOLD_MINUTES", "5")
    assert absent((31, 1), (4, 1)) == [1]


def test_the_longest_absent_make_room_but_a_reload_never_does(absent, monkeypatch):
    monkeypatch.setenv("PUBLIUS_MAX_HELD_MB", "100")
    assert absent((20, 60), (10, 60), (25, 30)) == [1, 2]
    assert absent((0.1, 500), (10, 1)) == [0]


def test_a_failing_chore_does_not_stop_the_others(monkeypatch, caplog):
    done = []
    monkeypatch.setattr(housekeeping, "CHORES", [lambda: 1 / 0, lambda: done.append(True)])
    housekeeping.sweep()
    assert done and "ZeroDivisionError" in caplog.text


def test_a_missing_internal_stops_the_start(monkeypatch):
    sessions = SimpleNamespace(get_session_info=lambda _: SimpleNamespace(session=None))
    monkeypatch.setattr(patches, "_server", lambda: SimpleNamespace(_session_mgr=sessions))
    monkeypatch.setattr(patches, "_run", lambda: SimpleNamespace(session_id=""))
    with pytest.raises(RuntimeError, match="_storage_lock"):
        patches.apply()


@pytest.mark.parametrize(("ours", "theirs", "limit"), [("", 900, 500), ("25", 900, 25), ("", 3, 3)])
def test_the_lower_of_two_upload_limits_holds(monkeypatch, ours, theirs, limit):
    monkeypatch.setenv("PUBLIUS_MAX_UPLOAD_MB", ours)
    monkeypatch.setattr("streamlit.get_option", {"server.maxUploadSize": theirs}.get)
    housekeeping.follow_streamlits_upload_limit()
    assert limits.UPLOAD.value == limit


def test_a_class_that_arrives_together_starts_housekeeping_once(monkeypatch):
    starts = []
    monkeypatch.setattr(patches, "session_id", lambda: "a visitor")
    monkeypatch.setattr(housekeeping, "_start_once", cache(lambda: starts.append(time.sleep(0.05))))
    with ThreadPoolExecutor(8) as visitors:
        list(visitors.map(lambda _: housekeeping.start(), range(8)))
    assert len(starts) == 1


def test_libraries_are_loaded_ahead_once_and_only_for_a_class(monkeypatch):
    loads = []
    monkeypatch.setattr(libraries, "_first_visitors", set())
    monkeypatch.setattr(
        libraries, "Thread", lambda target, **_: SimpleNamespace(start=lambda: loads.append(target))
    )
    for _ in range(50):
        libraries.load_for_a_class("one busy visitor")
    assert not loads
    for visitor in range(50):
        libraries.load_for_a_class(str(visitor))
    (load,) = loads
    load()
    assert {"nltk", "sklearn", "scipy.stats"} <= set(sys.modules)


def take_a_turn(has_begun, may_end):
    def run():
        queueing.wait_for_turn()
        queueing.wait_for_turn()  # As after `st.rerun`.
        has_begun.set()
        may_end.wait(60)

    Thread(target=run).start()


def test_a_run_that_steps_aside_holds_no_one_up(monkeypatch):
    monkeypatch.setattr(queueing, "LONGEST_TURN_SECONDS", 600)
    is_aside, second, end = Event(), Event(), Event()

    def wait_for_a_result():
        queueing.wait_for_turn()
        queueing.step_aside()
        is_aside.set()
        end.wait(60)

    Thread(target=wait_for_a_result).start()
    assert is_aside.wait(60)
    take_a_turn(second, end)
    has_begun = second.wait(30)
    end.set()
    assert has_begun


@pytest.mark.parametrize(("longest_turn", "is_held_up"), [(600, True), (0.01, False)])
def test_a_run_waits_for_the_one_ahead_but_not_for_a_long_job(
    monkeypatch, longest_turn, is_held_up
):
    monkeypatch.setattr(queueing, "LONGEST_TURN_SECONDS", longest_turn)
    first, second, end = Event(), Event(), Event()
    take_a_turn(first, end)
    assert first.wait(60)
    take_a_turn(second, end)
    assert not second.wait(0.2) if is_held_up else second.wait(30)
    end.set()
    assert second.wait(60)
