"""Settings of the server's whole process. They gain the most if made before any library loads."""

import gc
import os

BLAS_THREADS = "OPENBLAS_NUM_THREADS"

# Python's own figure is 700, or 2,000 from 3.13. The value is not critical.
_NEW_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def tune() -> None:
    """Collect garbage less often, and have BLAS start one thread. A second call changes nothing."""
    # Every visitor waits during a collection. At the usual rate a full room would stop for a fifth
    # of a second every few seconds. What is left over goes at the next sweep of `housekeeping`.
    gc.set_threshold(_NEW_OBJECTS_BETWEEN_COLLECTIONS)
    # Idle BLAS threads spin, and a host's many visible cores are not this server's share.
    os.environ.setdefault(BLAS_THREADS, "1")
