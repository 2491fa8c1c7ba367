"""A class on a server that has just started, beside the same crowd on the bare page.

python -m benchmarks.classroom [--visitors 100] [--seconds 120] [--cores 0.5] [--json]

All arrive within ten seconds, and each acts every two to six seconds. For the first half of the
time, four times in five they change a word, and otherwise they look at another Lesson page and
come back. Then all join a live room, vote, and try and submit words. On the bare page, every
action but a reload is a change of words.
"""

import argparse
import asyncio
import json
import random
import time
from collections.abc import Coroutine
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import psutil

from benchmarks.serving import Server, serve, serve_bare_page
from benchmarks.visitor import Log, Visitor, visiting
from core.cases import get_case
from ui.shell.frame import SECTIONS

CASE = get_case()
MARKERS = CASE.lesson.word_sets[-1].words
OTHER_PAGES = [Path(script).stem for script, _ in SECTIONS["Lesson"].values()][1:]
SUBMIT = "Submit these words"


@dataclass
class Period:
    """`pages` is empty for the bare page, which has no room either."""

    server: Server
    seconds: float
    pages: list[str]
    log: Log = field(default_factory=Log)
    start: float = field(default_factory=time.monotonic)
    code: str = ""

    def until(self, share: float) -> float:
        return self.start + share * self.seconds - time.monotonic()


async def teach(period: Period) -> None:
    async with visiting(period.server, period.log) as teacher:
        await teacher.wait(period.until(0.45))
        await teacher.go("teach", "host")
        await teacher.press("teach", "Host a class")
        period.code = parse_qs(teacher.query)["room"][0]
        await teacher.press("teach", "Open a vote")
        await teacher.wait(period.until(0.65))
        await teacher.press("teach", "Close the vote")
        await teacher.wait(period.until(0.7))
        await teacher.choose("teach", "Activity", ["Compete"])
        await teacher.press("teach", "Open the competition")
        await teacher.wait(period.until(1))
        await teacher.press("teach", "Unseal")


async def explore(visitor: Visitor, period: Period, dice: random.Random, words: set[str]) -> None:
    if dice.random() < 0.8:
        words ^= {dice.choice(MARKERS)}
        await visitor.choose("change a word", "Words", sorted(words))
    else:
        page = dice.choice(period.pages or [""])
        await visitor.go(page or "reload", page)
        await visitor.wait(dice.uniform(2, 6))
        await visitor.go("come back", "")


async def take_part(visitor: Visitor, period: Period, dice: random.Random) -> None:
    widgets = visitor.widgets
    if visitor.page != "join":
        await visitor.go("join", "join", f"room={period.code}")
    elif CASE.rivals[0] in widgets:
        await visitor.press("vote", dice.choice(CASE.rivals))
    elif SUBMIT in widgets and not widgets[SUBMIT].disabled and dice.random() < 0.4:
        await visitor.press("submit", SUBMIT)
    elif "Words" in widgets:
        await visitor.choose("try words", "Words", dice.sample(MARKERS[:12], dice.randint(1, 5)))


async def attend(period: Period, seed: int) -> None:
    dice, words = random.Random(seed), set(CASE.lesson.words)
    await asyncio.sleep(dice.uniform(0, 10))
    async with visiting(period.server, period.log) as visitor:
        await visitor.run("arrive")
        while period.until(1) > 0:
            await visitor.wait(dice.uniform(2, 6))
            if period.code and period.until(0.5) < 0:
                await take_part(visitor, period, dice)
            else:
                await explore(visitor, period, dice, words)


async def hold_back(process: psutil.Process, cores: float) -> None:
    """Keep the server to one core, and stop it for the rest of every 50 ms."""
    process.cpu_affinity([0])
    while True:
        await asyncio.sleep(0.05 * cores)
        family = [process, *process.children(recursive=True)]
        try:
            for each in family:
                each.suspend()
            await asyncio.sleep(0.05 * (1 - cores))
        finally:
            for each in family:
                each.resume()


async def hold_class(period: Period, visitors: int, cores: float | None) -> Log:
    people: list[Coroutine[Any, Any, None]] = [attend(period, seed) for seed in range(visitors)]
    people += [teach(period)] if period.pages else []
    log = period.log
    chores = [asyncio.create_task(log.watch_memory(period.server))]
    if cores:
        chores.append(asyncio.create_task(hold_back(psutil.Process(period.server.pid), cores)))
    outcomes = await asyncio.gather(*people, return_exceptions=True)
    for chore in chores:
        chore.cancel()
    log.errors += [repr(outcome) for outcome in outcomes if outcome]
    return log


def figures(log: Log) -> dict[str, Any]:
    actions = {
        action: {
            "times": len(waits),
            "median_ms": round(log.percentile(50, action)),
            "p95_ms": round(log.percentile(95, action)),
        }
        for action, waits in log.waits.items()
    }
    return {
        "errors": len(log.errors),
        "messages": sorted(set(log.errors)),
        "peak_mb": round(max(log.megabytes)),
        "cores_in_thirds": log.cores_in_thirds(),
        "p95_ms": round(log.percentile(95)),
        "actions": actions,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--cores", type=float, help="hold the server to this share of one core")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()

    def measure(server: Server, pages: list[str]) -> Log:
        period = Period(server, given.seconds, pages)
        return asyncio.run(hold_class(period, given.visitors, given.cores))

    with serve_bare_page(CASE.counts.counts.tokens) as server:
        bare = measure(server, [])
    with serve(environment={"PUBLIUS_MEMORY_MB": "690"}) as server:
        ours = measure(server, OTHER_PAGES)
    ratio = round(ours.percentile(95) / bare.percentile(95), 2)
    if given.json:
        print(json.dumps({**figures(ours), "p95_ratio": ratio, "bare_page": figures(bare)}))
        return
    for name, each in (("Bare page", figures(bare)), ("Publius", figures(ours))):
        print(f"{name}: {each['errors']} errors, peak {each['peak_mb']} MB", *each["messages"])
        print("  Share of a core in each third of the time:", *each["cores_in_thirds"])
        for action, row in each["actions"].items():
            print("  {}: {} times, median {} ms, 95th {} ms".format(action, *row.values()))
    print(f"95th percentile: {ours.percentile(95):.0f} ms, {ratio} times the bare page's")


if __name__ == "__main__":
    main()
