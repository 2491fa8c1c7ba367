import math

import pytest

from core.runtime import memory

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
