"""How much memory a job needs, how much is free, and giving back what has been freed."""

import ctypes
import gc
import math
import platform
from contextlib import suppress
from pathlib import Path

import psutil

from . import environment

MEGABYTE = 1_000_000

# The rates behind `megabytes_needed`, rounded up. `python -m benchmarks.memory` prints each job's
# estimate beside its measured peak.
_MEGABYTES_TO_COUNT_ANYTHING = 50
_BYTES_A_CHARACTER = 5
_BYTES_A_NUMBER = 8

_OWN_GROUPS = Path("/proc/self/cgroup")
_ALL_GROUPS = Path("/sys/fs/cgroup")

# Linux's usual allocator keeps freed memory for itself unless told otherwise.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # The names of two options, from malloc.h.


def megabytes_needed(characters: float = 0, numbers: float = 0) -> float:
    """A cautious estimate of a job's peak memory, beyond the texts that it is given.

    Parameters
    ----------
    characters : float
        The characters that the job counts features in, once for each kind of feature. Counting
        both the words and the letter pairs of 1,000 characters makes 2,000.
    numbers : float
        The cells of all the dense tables that it holds at one time.
    """
    fixed = _MEGABYTES_TO_COUNT_ANYTHING if characters else 0
    return fixed + (_BYTES_A_CHARACTER * characters + _BYTES_A_NUMBER * numbers) / MEGABYTE


def container_megabytes() -> float:
    """The lowest limit on this process's control group or any group above it, or infinity.

    Each line of /proc/self/cgroup is `number:controllers:path`. Version 2 of cgroups has one line,
    with no controllers. A container may see only its own group, as the root, so the folders of
    the path need not exist.
    """
    limits = [math.inf]
    lines = _OWN_GROUPS.read_text("utf-8").splitlines() if _OWN_GROUPS.exists() else []
    for line in lines:
        _, controllers, path = line.split(":", maxsplit=2)
        if not controllers:
            root, name = _ALL_GROUPS, "memory.max"
        elif "memory" in controllers.split(","):
            root, name = _ALL_GROUPS / "memory", "memory.limit_in_bytes"
        else:
            continue
        group = Path(path.lstrip("/"))
        for folder in (group, *group.parents):
            with suppress(OSError, ValueError):  # There is no such file, or it says "max".
                limits.append(int((root / folder / name).read_text("ascii")) / MEGABYTE)
    return min(limits)


def free_megabytes() -> float:
    """The least of what the machine, its container and PUBLIUS_MEMORY_MB leave."""
    # Inside a container psutil reports the memory of the whole host.
    ceiling = min(environment.number("PUBLIUS_MEMORY_MB", math.inf), container_megabytes())
    used = psutil.Process().memory_info().rss / MEGABYTE
    for child in psutil.Process().children():
        with suppress(psutil.Error):  # It may have just ended.
            used += child.memory_info().rss / MEGABYTE
    return min(ceiling - used, psutil.virtual_memory().available / MEGABYTE)


def trim() -> None:
    """For the end of a step that freed many arrays, since the next may need other sizes."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def give_back() -> None:
    """Return to the system all that Python, Arrow and the allocator can spare."""
    import pyarrow

    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    trim()


def give_back_promptly() -> None:
    """From now on a large array goes back as it is freed, at some cost in speed."""
    if _GLIBC:
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            _GLIBC.mallopt(option, MEGABYTE)
