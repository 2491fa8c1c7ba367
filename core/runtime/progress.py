"""How long work reports to whoever is waiting, on a page or in a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

Progress = Callable[[float, str], None]
"""Called with the share done, from 0 to 1, and what is being done."""


def silent(share: float, message: str) -> None:
    """The default `Progress`, for callers that don't watch."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Let a step report from 0 to 1 while it fills only its part of the whole."""
    return lambda share, message: progress(start + (end - start) * share, message)


@contextmanager
def terminal_progress(first: str = "", delay: float = 1) -> Iterator[Progress]:
    """A bar on standard error. It appears after `delay` seconds, even with no report by then."""
    from tqdm import tqdm

    layout = "{percentage:3.0f}% {bar} {desc}"
    timing = {"delay": delay, "mininterval": 0.5, "miniters": 0}
    with tqdm(desc=first, total=1.0, leave=False, bar_format=layout, **timing) as bar:

        def report(share: float, message: str) -> None:
            bar.set_description_str(message, refresh=False)
            bar.update(min(share, 1.0) - bar.n)

        # tqdm draws only on an update, so send it one just after its delay.
        timer = Timer(delay + 0.05, bar.update, [0])
        timer.start()
        try:
            yield report
        finally:
            timer.cancel()
            timer.join()
