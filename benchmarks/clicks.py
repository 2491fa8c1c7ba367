"""The server's CPU time for each kind of click, which decides how large a class fits.

python -m benchmarks.clicks [--times 30]

One visitor repeats each action on a warm server. CPU time, unlike a wait, changes little when the
machine is busy with other work. It leaves out the background process, which has a core of its own.
"""

import argparse
import asyncio
import random
from collections.abc import Awaitable, Callable
from functools import partial

import psutil

from benchmarks.classroom import CASE, MARKERS, OTHER_PAGES
from benchmarks.serving import Server, serve, serve_bare_page
from benchmarks.visitor import Log, visiting


async def show_cost(name: str, action: Callable[[], Awaitable], server: Server, times: int) -> None:
    await action()  # The first may import a library.
    before = sum(psutil.Process(server.pid).cpu_times()[:2])
    for _ in range(times):
        await action()
    seconds = sum(psutil.Process(server.pid).cpu_times()[:2]) - before
    print(f"{name:32} {1000 * seconds / times:5.1f} ms", flush=True)


async def measure(server: Server, pages: list[str], times: int) -> None:
    dice, words, log = random.Random(0), set(CASE.lesson.words), Log()
    async with visiting(server, log) as visitor:

        async def change_a_word() -> None:
            words.symmetric_difference_update({dice.choice(MARKERS)})
            await visitor.choose("", "Words", sorted(words))

        async def open_on_new_words(page: str) -> None:
            words.symmetric_difference_update({dice.choice(MARKERS)})
            await visitor.go("", page, "&".join(f"words={word}" for word in sorted(words)))

        await visitor.run("")
        await show_cost("Change a word", change_a_word, server, 3 * times)
        await show_cost("Open the first page", partial(visitor.go, "", ""), server, times)
        for page in pages:
            await show_cost(f"Open {page}", partial(open_on_new_words, page), server, times)
    if log.errors:
        raise SystemExit(log.errors[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=30)
    times = parser.parse_args().times
    print("The bare page")
    with serve_bare_page(CASE.counts.counts.tokens) as server:
        asyncio.run(measure(server, [], times))
    print("Publius")
    with serve() as server:
        asyncio.run(measure(server, OTHER_PAGES, times))


if __name__ == "__main__":
    main()
