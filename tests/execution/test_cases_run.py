"""Runs the cases: a bad program fails where it is marked to, its fixed text runs, and so do the look-alikes."""

import shutil

import pytest

from torchdevlint.checking.check import fix
from torchdevlint.findings import UNREADABLE
from torchdevlint.rules import RULES
from torchdevlint.settings import Settings

from ..case_files import Case, Failure, all_cases, fixed_text, read
from .oracle import machine
from .oracle.outcome import Verdict
from .oracle.runner import REPOSITORY, Program

CANNOT_BE_RUN = {
    "TDL308": "the fault is MPS's, which pretend GPUs lack",
    "TDL405": "the global rank passes the GPU count only in a job on several machines",
    "TDL406": "the fault is NCCL's, which pretend GPUs lack",
    "TDL409": "the fault shows only in an NCCL job with a process for each GPU",
}
FIX_NEEDS_STREAMS = "TDL404"  # DistributedDataParallel around a GPU model uses them, and pretend GPUs have none
NEEDS_BAD_TIMING = "TDL502"  # a real copy may land in time; a pretend one never does


def is_runnable(case):
    return not (case.code in CANNOT_BE_RUN or case.path.name.startswith("unknown") or case.header("not run"))


def parameters(cases):
    return [pytest.param(case, gpus, id=f"{case.name}-{gpus}gpu") for case in cases for gpus in case.gpu_counts]


RUNNABLE = list(filter(is_runnable, all_cases()))


def run(runner, case, gpus, folder):
    if first := case.header("first run"):
        script = case.program.with_name(first)
        prepared = runner.run(Program(read(script), str(script)), gpus=1, folder=folder)
        assert prepared.verdict is Verdict.RAN, prepared.error
    return runner.run(Program(read(case.program), str(case.program)), gpus=gpus, folder=folder)


def failure_of(outcome):
    if outcome.verdict is Verdict.RAN:
        return None
    kinds = {Verdict.DEVICE_ERROR: "device", Verdict.ASSERTION: "assertion", Verdict.UNSUPPORTED: "unsupported"}
    return Failure(outcome.file, outcome.line, kinds.get(outcome.verdict) or outcome.error.partition(":")[0])


@pytest.mark.parametrize(("case", "gpus"), parameters(RUNNABLE))
def test_program_fails_where_marked_or_else_runs(runner, require_gpus, tmp_path, case, gpus):
    require_gpus(gpus)
    outcome = run(runner, case, gpus, tmp_path)
    allowed = [case.failure, None] if case.code == NEEDS_BAD_TIMING and machine.is_cuda_build() else [case.failure]
    assert failure_of(outcome) in allowed, outcome.error


def has_fixed_text(case):
    return any(fixed_text(file, unsafe=True) != read(file) for file in case.files)


@pytest.mark.parametrize(("case", "gpus"), parameters(filter(has_fixed_text, RUNNABLE)))
def test_program_runs_after_our_fix(runner, require_gpus, tmp_path, case, gpus):
    require_gpus(gpus)
    shutil.copytree(case.path.parent, tmp_path / case.code)
    copy = Case(tmp_path / case.code / case.path.name)
    for file in copy.files:
        file.write_text(fix(read(file), file, Settings(extend_select=(case.code,)), unsafe=True).text, encoding="utf-8")
    outcome = run(runner, copy, gpus, tmp_path)
    if case.code == FIX_NEEDS_STREAMS and not machine.is_cuda_build():
        assert "acquiring a stream" in outcome.error  # it got past the check that failed before
        return
    assert outcome.verdict is Verdict.RAN, f"{outcome}\n{read(copy.program)}"


def test_each_default_rule_shows_its_fault_or_is_excused():
    shown = {case.code for case in RUNNABLE if case.failure}
    default_rules = {code for code, rule in RULES.items() if not rule.opt_in} - {UNREADABLE}
    assert default_rules - shown == CANNOT_BE_RUN.keys()


@pytest.mark.parametrize("code", CANNOT_BE_RUN)
def test_docs_name_the_rules_that_cannot_be_run(code):
    assert f"| {code} | {CANNOT_BE_RUN[code]} |" in read(REPOSITORY / "docs/testing.md")
