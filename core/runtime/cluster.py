"""`Workers` on a Dask cluster, for `--scheduler`."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .. import __version__
from ..errors import PubliusError
from .parallel import Workers

# How long to wait for the scheduler, and then for its first worker. Neither is critical.
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 30


@dataclass(frozen=True)
class Cluster(Workers):
    """The workers that a `distributed.Client` reaches. `connect` makes one."""

    client: Any = None

    @contextmanager
    def _executor(self, tasks: int) -> Iterator[Executor]:
        yield self.client.get_executor(pure=False)

    def _share(self, shared: tuple[Any, ...]) -> tuple[Any, ...]:
        """Each worker gets an index once, and not with every chunk."""
        if not shared:
            return ()
        return tuple(self.client.scatter(list(shared), broadcast=True, hash=False))


def _own_version() -> str:
    return __version__


def _check_versions(client: Any) -> None:
    """Another version on one worker could change the results without any error."""
    versions = client.run(_own_version, on_error="return")
    if any(version != __version__ for version in versions.values()):
        raise PubliusError(f"Every Dask worker needs Publius {__version__} installed.")


@contextmanager
def connect(scheduler: str | None) -> Iterator[Workers]:
    """The workers of the Dask scheduler at this address, or this machine's threads for None."""
    if scheduler is None:
        yield Workers()
        return
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import get_address_host_port
    except ImportError:
        raise PubliusError('A scheduler needs Dask: pip install "publius[dask]"') from None
    try:
        get_address_host_port(scheduler)
    except ValueError:
        raise PubliusError("Give the scheduler's address as tcp://HOST:PORT.") from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise PubliusError(f"No Dask scheduler answers at {scheduler}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise PubliusError(f"The Dask scheduler at {scheduler} has no workers.") from None
        _check_versions(client)
        try:
            yield Cluster(client=client)
        except (CancelledError, KilledWorker):
            raise PubliusError(
                "The Dask cluster lost the job. Check that each worker has memory for the index."
            ) from None
