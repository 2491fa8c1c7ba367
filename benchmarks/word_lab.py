"""How quick the Word lab is for one visitor, each figure beside its baseline.

python -m benchmarks.word_lab
"""

import shutil
import time
import timeit
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import MultinomialNB

from benchmarks.serving import CHROMIUM_FLAGS, PUBLIUS, Server, serve, serve_bare_page
from core.cases import all_cases, get_case
from core.lesson.choosers import Selection
from core.lesson.contest import Contest
from core.lesson.lab import run_lab
from core.lesson.word_models import NaiveBayes

Servers = dict[str, Callable[[], AbstractContextManager[Server]]]

LESSON = all_cases()["federalist"].lesson
MARKERS = LESSON.word_sets[-1].words
_COLD_STARTS = 7
_MARKS = ".mark-symbol.role-mark path"
# The figures come before the chart on the page, so marks that have moved mean both are new.
_TIME_THE_NEXT_PICK = """marks => {
    const places = () => [...document.querySelectorAll(marks)]
        .map(mark => mark.getAttribute('transform')).join();
    const before = places();
    window.picked = new Promise(resolve => document.addEventListener('pointerdown', () => {
        const start = performance.now();
        const look = () => places() && places() !== before
            ? resolve(performance.now() - start) : requestAnimationFrame(look);
        look();
    }, {once: true, capture: true}));
}"""


def report(what: str, ours: float, baseline: float) -> None:
    print(f"{what}: {ours:,.0f} ms against {baseline:,.0f} ms, {ours / baseline:.2f}x")


def scoring(contest: Contest) -> None:
    selection, known = Selection(LESSON.words), contest.known
    counts, labels = contest.counts.of(selection.fixed)[known], contest.sides[known]

    def peer() -> None:
        cross_val_predict(MultinomialNB(alpha=2), counts, labels, cv=LeaveOneOut())

    ours = median(
        timeit.repeat(lambda: run_lab(contest, selection, NaiveBayes()), number=1, repeat=201)
    )
    theirs = median(timeit.repeat(peer, number=1, repeat=11))
    print(
        f"Scoring: {ours * 1e3:.2f} ms against {theirs * 1e3:.0f} ms, {theirs / ours:.0f}x faster"
    )


def first_result(browser: Browser, server: Server) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(server.address)
    page.wait_for_function("marks => document.querySelector(marks)", arg=_MARKS, timeout=120_000)
    return page


def cold_start(browser: Browser, servers: Servers) -> None:
    """From starting the process to the chart, in a browser with nothing cached."""
    times: dict[str, list[float]] = {name: [] for name in servers}
    for _ in range(_COLD_STARTS):
        for name, start_server in servers.items():
            start = time.perf_counter()
            with start_server() as server:
                page = first_result(browser, server)
                times[name].append(1000 * (time.perf_counter() - start))
                page.close()
    for name, how in (("ours", "streamlit run app.py"), ("launched", "publius")):
        report(f"Cold start by `{how}`", median(times[name]), median(times["bare"]))


def _pick(page: Page, word: str) -> float:
    page.get_by_role("combobox", name="Words").fill(word)
    option = page.get_by_role("option", name=word, exact=True)
    option.wait_for()
    page.wait_for_timeout(400)
    page.evaluate(_TIME_THE_NEXT_PICK, _MARKS)
    option.click()
    elapsed = page.evaluate("window.picked")
    page.keyboard.press("Escape")
    page.wait_for_timeout(400)
    return elapsed


def picking(browser: Browser, servers: Servers, contest: Contest) -> None:
    """Each pick makes a word set that the server has not seen."""
    taken = {*LESSON.words, *contest.tokens[:7]}
    words = [word for word in MARKERS if word not in taken][:21]
    with ExitStack() as running:
        pages = {
            name: first_result(browser, running.enter_context(start_server()))
            for name, start_server in servers.items()
        }
        times = [{name: _pick(page, word) for name, page in pages.items()} for word in words]
    report("Picking a word", *(median(each[name] for each in times) for name in ("ours", "bare")))


def main() -> None:
    contest = Contest(get_case().counts, *get_case().counts.authors_by_size[:2])
    servers: Servers = {"ours": serve, "bare": lambda: serve_bare_page(contest.tokens)}
    scoring(contest)
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        picking(browser, servers, contest)
        cold_start(browser, servers | {"launched": lambda: serve([PUBLIUS])})


if __name__ == "__main__":
    main()
