import runpy

import pytest

from torchdevlint.semantics import torch_table

from .test_operator_table import run_module

pytestmark = pytest.mark.tables

STALE = "run `python -m tools.generate_library_tables torch`"


@pytest.fixture(scope="module")
def fresh(require_gpus, tmp_path_factory):
    require_gpus(1)
    path = tmp_path_factory.mktemp("library_tables") / "torch_table.py"
    done = run_module("tools.generate_library_tables", "torch", "--output", str(path))
    assert done.returncode == 0, done.stderr
    return runpy.run_path(str(path))


def test_torch_rows_are_what_the_generator_writes(fresh):
    for table in ("NEEDS_CUDA", "NEEDS_CUDA_BUILD", "WEIGHTED_LAYERS", "WEIGHT_SWITCHES"):
        assert getattr(torch_table, table) == fresh[table], STALE


def test_numpy_rows_are_what_the_generator_writes(fresh):
    if fresh["NUMPY_VERSION"] == torch_table.NUMPY_VERSION:
        for table in ("NUMPY_READS", "NUMPY_ARRAYS", "NUMPY_FLOAT64"):
            assert getattr(torch_table, table) == fresh[table], STALE
        return
    # Releases add and drop functions, and change what the odd one accepts.
    for table in ("NUMPY_READS", "NUMPY_ARRAYS", "NUMPY_FLOAT64"):
        committed, written = rows(getattr(torch_table, table)), rows(fresh[table])
        assert len(committed - written) <= len(committed) // 10, f"{STALE}: {sorted(committed - written)}"


def rows(table):
    if isinstance(table, dict):
        return {(name, position) for name, positions in table.items() for position in positions}
    return table
