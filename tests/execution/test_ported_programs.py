"""The programs in tests/cases/port/ are run before and after the port."""

import shutil

import pytest

from torchdevlint.cli import main

from ..case_files import CASES_FOLDER, programs_in, read
from .oracle.outcome import Verdict
from .oracle.runner import Program

CASES = [case for case in programs_in(CASES_FOLDER / "port") if not case.header("not run")]
each_program = pytest.mark.parametrize("case", CASES, ids=lambda case: case.path.stem)


@pytest.fixture
def ported(case, tmp_path):
    copy = shutil.copy(case.path, tmp_path / "main.py")
    assert main(["--port", "--exit-zero", "--jobs=1", str(copy)]) == 0
    return read(copy)


def run(runner, text, gpus, folder):
    return runner.run(Program(text), gpus=gpus, folder=folder)


@each_program
def test_on_gpus_it_prints_the_same(runner, require_gpus, case, ported, tmp_path):
    require_gpus(gpus := max(case.gpu_counts))
    before = run(runner, read(case.path), gpus, tmp_path)
    assert before.verdict is Verdict.RAN, before.error
    assert before.output
    assert run(runner, ported, gpus, tmp_path) == before


@each_program
def test_without_a_gpu_it_now_runs(runner, require_gpus, case, ported, tmp_path):
    require_gpus(gpus := max(case.gpu_counts))
    run(runner, read(case.path), gpus, tmp_path)  # it may leave a checkpoint
    before, after = (run(runner, text, 0, tmp_path) for text in (read(case.path), ported))
    assert after.verdict is Verdict.RAN, after.error
    assert after == before if 0 in case.gpu_counts else before.verdict is not Verdict.RAN


@pytest.mark.parametrize("case", [case for case in CASES if case.header("meta")], ids=lambda case: case.path.stem)
def test_on_another_device_nothing_stays_behind(runner, case, ported, tmp_path):
    """The meta device stands in for MPS and XPU: it is not CUDA, and does not mix with the CPU."""
    outcome = run(runner, f"import os\nos.environ['BEST_DEVICE'] = 'meta'\n{ported}", 0, tmp_path)
    assert outcome.verdict is Verdict.RAN, outcome.error
    assert "device='meta'" in outcome.output
