import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from scipy import sparse

from core.attribution import attribute
from core.cases import get_case
from core.errors import PubliusError
from core.methods.ridge import inner_products
from core.runtime import background
from core.runtime.background import Background
from core.runtime.parallel import Workers
from core.runtime.progress import terminal_progress


@pytest.fixture(autouse=True)
def roomy(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    monkeypatch.setattr("core.runtime.parallel.free_megabytes", lambda: 8_000)


def stays_on_one_thread(workers):
    return set(workers.map(lambda _: threading.get_ident(), range(4))) == {threading.get_ident()}


def background_process():
    return psutil.Process(Background().map(lambda _: os.getpid(), [None])[0])


EVERY_KIND = [Workers(), Workers(is_worthwhile=False), Background()]


@pytest.mark.parametrize("workers", EVERY_KIND)
def test_results_come_in_order_and_progress_reaches_the_end(workers):
    shares = []
    assert workers.map(pow, [3, 1, 2], 2, progress=lambda done, _: shares.append(done)) == [8, 2, 4]
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert workers.map(pow, [], 2) == []


@pytest.mark.parametrize("workers", EVERY_KIND)
def test_an_error_reaches_the_caller_as_itself(workers):
    with pytest.raises(ValueError, match="invalid literal"):
        workers.map(int, ["1", "one"])


def test_small_work_and_a_small_host_keep_to_one_thread(monkeypatch):
    assert not stays_on_one_thread(Workers())
    assert stays_on_one_thread(Workers(is_worthwhile=False))
    monkeypatch.setattr("core.runtime.parallel.free_megabytes", lambda: 690)
    assert stays_on_one_thread(Workers())


def test_a_worker_starts_no_threads_of_its_own():
    assert Workers().map(lambda _: stays_on_one_thread(Workers()), range(2)) == [True, True]


def test_work_that_nobody_waits_for_is_dropped(tmp_path):
    gate, last = tmp_path / "gate", tmp_path / "last"

    def work(path):
        while path == gate and not gate.exists():
            time.sleep(0.01)
        path.touch()

    reports = iter([None])
    with pytest.raises(StopIteration):  # At the second report, while the gate holds up the rest.
        Background().map(work, [gate, last], progress=lambda *_: next(reports))
    gate.touch()
    Background().map(abs, [1])
    assert not last.exists()


def test_the_background_process_gives_way_when_memory_is_short(monkeypatch):
    process = background_process()
    assert process.pid != os.getpid()
    background.release()
    assert not process.is_running()
    monkeypatch.setenv("PUBLIUS_MEMORY_MB", "50")
    assert background_process().pid == os.getpid()


def test_a_process_that_dies_at_work_is_reported_and_replaced():
    with pytest.raises(PubliusError, match="stopped"):
        Background().map(os._exit, [1])
    assert Background().map(abs, [-1]) == [1]


def test_a_process_that_dies_while_idle_fails_no_request():
    background_process().kill()
    assert Background().map(abs, [-1]) == [1]


def test_two_threads_give_the_chances_of_one(monkeypatch):
    two = attribute(get_case().counts).found.chances
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert attribute(get_case().counts).found.chances == pytest.approx(two, abs=1e-4)


def test_batches_of_unknown_texts_come_back_in_order(monkeypatch):
    together = attribute(get_case().counts).found.chances
    monkeypatch.setattr("core.attribution.model._SAMPLES_AT_ONCE", 7)
    assert attribute(get_case().counts).found.chances == pytest.approx(together, abs=1e-4)


@pytest.mark.parametrize(("known", "others"), [(3, 0), (768, 5), (900, 0), (900, 450)])
def test_products_in_bands_are_the_whole_products(known, others):
    random = np.random.default_rng(0)
    is_used = random.random((known + others, 300)) < 1 / np.arange(1, 301)
    table = (is_used * random.random(is_used.shape)).astype(np.float32)
    found = inner_products(sparse.csr_array(table[:known]), sparse.csr_array(table[known:]))
    np.testing.assert_allclose(found, table @ table[:known].T, atol=1e-5)


def test_a_long_step_shows_a_bar_without_reporting(capsys):
    with terminal_progress("Reading"):
        pass
    assert not capsys.readouterr().err
    patience = iter(range(100))
    with terminal_progress("Reading"):
        while "Reading" not in capsys.readouterr().err:
            assert next(patience, None) is not None
            time.sleep(0.1)


def test_a_server_keeps_blas_to_one_thread_even_if_it_is_loaded_later():
    program = (
        "import numpy, threadpoolctl; from ui.shell import housekeeping; "
        "housekeeping.interpreter.tune(); housekeeping.keep_blas_to_one_thread(); "
        "import scipy.linalg; print(max(e['num_threads'] for e in threadpoolctl.threadpool_info()))"
    )
    variables = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    root = Path(__file__).parents[2]
    said = subprocess.check_output([sys.executable, "-c", program], env=variables, cwd=root)
    assert said.strip() == b"1"
