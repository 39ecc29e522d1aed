"""Lints generated programs, runs them on every path, and says where the two disagree."""

import traceback
from itertools import chain, combinations
from pathlib import Path
from typing import NamedTuple

from torchdevlint.check import can_fix, check, fix
from torchdevlint.findings import Severity
from torchdevlint.settings import Settings

from ..oracle.outcome import Verdict
from ..oracle.runner import Program

PATH = Path(Program("").path)
GPU_COUNTS = (2, 0)
MISMATCH_CODES = {"TDL102", "TDL103", "TDL104", "TDL107", "TDL108"}
CAUSES_OF_CRASHES = MISMATCH_CODES | {"TDL101", "TDL105", "TDL106", "TDL202"}


class Judgement(NamedTuple):
    crashes: bool
    is_reported: bool
    is_fixed: bool
    offences: list[str]


class Linted(NamedTuple):
    findings: list
    fixed: str
    crash: str = ""


def lint(text):
    try:
        findings = check(text, PATH, Settings())
        has_safe_fix = any(can_fix(finding, unsafe=False) for finding in findings)
        return Linted(findings, fix(text, PATH, Settings(), unsafe=False).text if has_safe_fix else text)
    except Exception:
        return Linted([], text, traceback.format_exc())


def paths(program):
    flag_sets = list(chain.from_iterable(combinations(program.flags, n) for n in range(len(program.flags) + 1)))
    return [(gpus, flags) for gpus in GPU_COUNTS if gpus or program.is_portable for flags in flag_sets]


def run_all(runner, runs):
    """The outcome of each (text, gpus, flags), with one fork for each machine."""
    outcomes = {}
    for gpus in GPU_COUNTS:
        if here := [run for run in runs if run[1] == gpus]:
            programs = [Program(text, arguments=flags) for text, _, flags in here]
            outcomes.update(zip(here, runner.run_together(programs, gpus=gpus), strict=True))
    return outcomes


def judge(runner, programs):
    pairs = [(program, lint(program.text)) for program in programs]
    runs = [
        (text, *path) for program, linted in pairs for text in (program.text, linted.fixed) for path in paths(program)
    ]
    outcomes = run_all(runner, list(dict.fromkeys(runs)))
    return [judge_one(program, linted, outcomes) for program, linted in pairs]


def judge_one(program, linted, outcomes):
    offences = [f"crash: {linted.crash}"] if linted.crash else []
    crashes = False
    for path in paths(program):
        before, after = (outcomes[(text, *path)] for text in (program.text, linted.fixed))
        crashes |= before.verdict is not Verdict.RAN
        if before.verdict not in (Verdict.RAN, Verdict.DEVICE_ERROR):
            offences.append(f"faulty program: on {path}, line {before.line}: {before.error}")
        elif before.verdict is Verdict.RAN and after != before:
            change = f"line {after.line}: {after.error}" if after.error else "the output differs"
            offences.append(f"harmful safe fix: on {path}, {change}\n{linted.fixed}")
    if not crashes:
        offences += [
            f"false error: line {finding.span.line}: {finding.code} {finding.message}"
            for finding in linted.findings
            if finding.code in MISMATCH_CODES and finding.severity is Severity.ERROR
        ]
    is_reported = any(finding.code in CAUSES_OF_CRASHES for finding in linted.findings)
    return Judgement(crashes, is_reported, linted.fixed != program.text, offences)


def numbered(text):
    return "\n".join(f"{number:3} {line}" for number, line in enumerate(text.splitlines(), 1))
