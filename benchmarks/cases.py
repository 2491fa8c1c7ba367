"""Every page on every case, on one server that is given 690 MB: python -m benchmarks.cases"""

import asyncio
import time
from pathlib import Path

from benchmarks.serving import Server, serve
from benchmarks.visitor import Log, visiting
from core.cases import all_cases
from ui.shell.frame import SECTIONS

SCRIPTS = [script for pages in SECTIONS.values() for script, _ in pages.values()]
PAGES = ["" if script == "app.py" else Path(script).stem for script in SCRIPTS]
WITH_FULL_TEXT = ("attribute", "group", "verify")


async def open_everything(server: Server) -> Log:
    log = Log()
    watching = asyncio.create_task(log.watch_memory(server))
    for name in all_cases():
        views = [(page, f"case={name}") for page in PAGES]
        views += [(page, f"case={name}&full_text=true") for page in WITH_FULL_TEXT]
        async with visiting(server, log) as visitor:
            for page, query in views:
                start, before = time.perf_counter(), len(log.errors)
                await visitor.go("open", page, query)
                took, said = time.perf_counter() - start, log.errors[before:]
                print(f"/{page}?{query}: {took:.1f} s, {log.megabytes[-1]:.0f} MB", *said)
    watching.cancel()
    return log


def main() -> None:
    with serve(environment={"PUBLIUS_MEMORY_MB": "690"}) as server:
        log = asyncio.run(open_everything(server))
    refused = sum("MB of memory" in each for each in log.errors)
    print(f"Peak: {max(log.megabytes):.0f} MB. Refused for want of memory: {refused}.")


if __name__ == "__main__":
    main()
