"""Programs that were written to break under a fix. They are run before and after it."""

import shutil

import pytest

from torchdevlint.checking.check import check, fix
from torchdevlint.settings import Settings

from ..case_files import CASES_FOLDER, Case, programs_in, read
from .oracle.outcome import Verdict
from .oracle.runner import Program

FIXES = CASES_FOLDER / "fixes"
SETTINGS = Settings(extend_select=("TDL902", "TDL905"))


def each_program(folder):
    return pytest.mark.parametrize("case", programs_in(FIXES / folder), ids=lambda case: case.path.stem)


def fixed_copy(case, folder, *, unsafe):
    copy = Case(folder / case.path.name)
    (shutil.copytree if case.path.is_dir() else shutil.copy)(case.path, copy.path)
    for file in copy.files:
        file.write_text(fix(read(file), file, SETTINGS, unsafe=unsafe).text, encoding="utf-8")
    return copy


def is_changed(case, copy):
    return list(map(read, case.files)) != list(map(read, copy.files))


def run(runner, case, gpus):
    return runner.run(Program(read(case.program), str(case.program)), gpus=gpus)


def assert_unharmed(runner, require_gpus, case, copy):
    require_gpus(max(case.gpu_counts))
    for gpus in case.gpu_counts if is_changed(case, copy) else case.gpu_counts[:1]:
        before = run(runner, case, gpus)
        assert before.verdict is Verdict.RAN, before.error
        if is_changed(case, copy):
            assert run(runner, copy, gpus) == before, "".join(map(read, copy.files))


@each_program("working")
def test_safe_fixes_keep_the_output(runner, require_gpus, tmp_path, case):
    assert_unharmed(runner, require_gpus, case, fixed_copy(case, tmp_path, unsafe=False))


@each_program("working_unsafe")
def test_unsafe_fixes_do_not_raise_where_they_stand(runner, require_gpus, tmp_path, case):
    assert_unharmed(runner, require_gpus, case, fixed_copy(case, tmp_path, unsafe=True))


@each_program("failing")
def test_a_safe_fix_that_is_applied_cures(runner, tmp_path, case):
    [gpus] = case.gpu_counts
    copy = fixed_copy(case, tmp_path, unsafe=False)
    assert run(runner, case, gpus).verdict is not Verdict.RAN
    assert (run(runner, copy, gpus).verdict is Verdict.RAN) is is_changed(case, copy)


@each_program("shared_memory")
def test_a_safe_fix_gives_a_gpu_the_results_of_the_cpu(runner, tmp_path, case):
    copy = fixed_copy(case, tmp_path, unsafe=False)
    on_cpu = run(runner, case, 0)
    assert on_cpu.verdict is Verdict.RAN, on_cpu.error
    assert run(runner, case, 1).verdict is not Verdict.RAN
    assert not is_changed(case, copy) or run(runner, copy, 1) == on_cpu, read(copy.program)


@each_program("repaired")
def test_plain_forms_are_repaired(runner, require_gpus, tmp_path, case):
    [gpus] = case.gpu_counts
    require_gpus(gpus)
    copy = fixed_copy(case, tmp_path, unsafe=False)
    assert run(runner, case, gpus).verdict is not Verdict.RAN
    assert run(runner, copy, gpus).verdict is Verdict.RAN, read(copy.program)
    assert check(read(copy.program), copy.program, Settings()) == []
