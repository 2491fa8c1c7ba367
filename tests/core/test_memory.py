import math
import tracemalloc

import pytest

from core import grouping
from core.attribution import Options, attribute
from core.attribution.memory_needed import megabytes_needed
from core.cases import get_case
from core.corpus import Corpus, Document
from core.runtime import memory
from tests.made_up_authors import library

NO_LIMIT_IN_VERSION_1 = "9223372036854771712"


@pytest.mark.parametrize(
    ("own_groups", "files", "megabytes"),
    [
        ("0::/", {"memory.max": "700000000"}, 700),
        ("0::/", {"memory.max": "max"}, math.inf),
        ("0::/a/b", {"a/memory.max": "500000000", "a/b/memory.max": "max"}, 500),
        ("0::/a/b", {"a/memory.max": "500000000", "a/b/memory.max": "300000000"}, 300),
        ("0::/a", {"other/memory.max": "500000000"}, math.inf),
        ("4:memory:/docker/1\n0::/", {"memory/memory.limit_in_bytes": "690000000"}, 690),
        (
            "5:cpu:/c\n4:blkio,memory:/a/b",
            {
                "memory/a/memory.limit_in_bytes": "400000000",
                "memory/a/b/memory.limit_in_bytes": NO_LIMIT_IN_VERSION_1,
                "memory/c/memory.limit_in_bytes": "100000000",
            },
            400,
        ),
        (None, {}, math.inf),
    ],
)
def test_the_lowest_limit_above_the_process_counts(
    own_groups, files, megabytes, tmp_path, monkeypatch
):
    for name, text in (files | ({"own": own_groups} if own_groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_ALL_GROUPS", tmp_path)
    assert memory.container_megabytes() == megabytes
    assert memory.free_megabytes() < megabytes


def test_the_estimate_covers_a_hundred_candidates_with_little_text(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    corpus = library(100, works=3, length=200)
    tracemalloc.start()
    try:
        attribute(corpus).describe()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak / memory.MEGABYTE < megabytes_needed(corpus, Options())


@pytest.mark.parametrize(
    ("needed", "choice"), [(megabytes_needed, Options()), (grouping.megabytes_needed, False)]
)
def test_an_estimate_goes_by_words_and_so_is_larger_for_as_many_chinese_characters(needed, choice):
    def estimate(sentence):
        texts = (Document(str(at), "AB"[at % 2], sentence * 2_000) for at in range(40))
        return needed(Corpus(tuple(texts)), choice)

    assert estimate("天地玄黄宇宙洪荒日月盈昃") > 1.5 * estimate("their words ")


@pytest.mark.parametrize(
    ("case", "file"), [("oz", "cases/oz.zip"), ("brontes", "corpora/british-fiction.zip")]
)
def test_the_novels_ask_for_no_more_than_a_small_host_in_use_has_free(case, file, data):
    """Under 690 MB, `python -m benchmarks.cases` leaves about 275 MB after every other page."""
    data(file)
    novels = get_case(case).with_text()
    assert megabytes_needed(novels, Options()) < 265
    assert grouping.megabytes_needed(novels, pool=False) < 265
