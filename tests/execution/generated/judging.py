"""Runs generated programs on every path, and says where that disagrees with our findings and fixes."""

import tempfile
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from torchdevlint.findings import Severity

from ..oracle.outcome import Verdict
from ..oracle.runner import Program
from .linting import PATH, Sources, lint, repair

GPU_COUNTS = (2, 0)
MISMATCH_CODES = {"TDL102", "TDL103", "TDL104", "TDL107", "TDL108"}
CAUSES_OF_CRASHES = MISMATCH_CODES | {"TDL101", "TDL105", "TDL106", "TDL202"}


class Judgement(NamedTuple):
    crashes: bool  # on some path
    works: bool  # on some path
    is_cured: bool  # it crashes, and after the safe fixes works on every path
    codes: frozenset[str]
    fixed_codes: frozenset[str]
    harmful_codes: frozenset[str]
    offences: list[str]

    @property
    def is_reported(self):
        return bool(self.codes & CAUSES_OF_CRASHES)

    @property
    def is_fixed(self):
        return bool(self.fixed_codes)


def sources_of(program):
    return Sources(program.text, program.library)


def paths(program):
    flag_sets = list(chain.from_iterable(combinations(program.flags, n) for n in range(len(program.flags) + 1)))
    return [(gpus, flags) for gpus in GPU_COUNTS if gpus or program.is_portable for flags in flag_sets]


def run_all(runner, runs, scratch):
    """The outcome of each (sources, gpus, flags), with one fork for each machine."""
    outcomes, path_of = {}, cache(lambda sources: str(sources.place(scratch) / PATH.name))
    for gpus in GPU_COUNTS:
        if here := [run for run in dict.fromkeys(runs) if run[1] == gpus]:
            programs = [Program(sources.text, path_of(sources), flags) for sources, _, flags in here]
            outcomes.update(zip(here, runner.run_together(programs, gpus=gpus), strict=True))
    return outcomes


def harmed_paths(program, fixed, outcomes):
    before = {path: outcomes[(sources_of(program), *path)] for path in paths(program)}
    return [path for path in before if before[path].verdict is Verdict.RAN and outcomes[(fixed, *path)] != before[path]]


def judge(runner, programs):
    with tempfile.TemporaryDirectory() as scratch:
        pairs = [(program, lint(sources_of(program), scratch)) for program in programs]
        versions = [(program, sources) for program, linted in pairs for sources in (sources_of(program), linted.fixed)]
        outcomes = run_all(runner, [(each, *path) for program, each in versions for path in paths(program)], scratch)
        return [judge_one(*pair, outcomes, culprits(runner, *pair, outcomes, scratch)) for pair in pairs]


def culprits(runner, program, linted, outcomes, scratch):
    """The rules whose fixes do harm by themselves, or all that were applied if it takes several."""
    if not harmed_paths(program, linted.fixed, outcomes):
        return frozenset()
    if len(linted.fixed_codes) == 1:
        return linted.fixed_codes
    alone = {code: repair(sources_of(program), scratch, only=code)[0] for code in sorted(linted.fixed_codes)}
    known = outcomes | run_all(runner, [(each, *path) for each in alone.values() for path in paths(program)], scratch)
    return frozenset(code for code in alone if harmed_paths(program, alone[code], known)) or linted.fixed_codes


def judge_one(program, linted, outcomes, harmful_codes):
    offences = [f"crash: {linted.crash}"] if linted.crash else []
    before = {path: outcomes[(sources_of(program), *path)] for path in paths(program)}
    after = {path: outcomes[(linted.fixed, *path)] for path in paths(program)}
    for path, outcome in before.items():
        if outcome.verdict not in (Verdict.RAN, Verdict.DEVICE_ERROR) and not outcome.error.startswith(
            program.may_raise
        ):
            offences.append(f"faulty program: on {path}, {failure(outcome)}")
    for path in harmed_paths(program, linted.fixed, outcomes):
        change = failure(after[path]) if after[path].error else "the output differs"
        codes = ", ".join(sorted(harmful_codes))
        offences.append(f"harmful safe fix: {codes} on {path}, {change}\n{listing(linted.fixed)}")
    ran = [outcome.verdict is Verdict.RAN for outcome in before.values()]
    if all(ran) and not program.is_hazard:
        offences += [
            f"false error: line {finding.span.line}: {finding.code} {finding.message}"
            for finding in linted.findings
            if finding.code in MISMATCH_CODES and finding.severity is Severity.ERROR
        ]
    is_cured = not all(ran) and all(outcome.verdict is Verdict.RAN for outcome in after.values())
    codes = frozenset(finding.code for finding in linted.findings)
    return Judgement(not all(ran), any(ran), is_cured, codes, linted.fixed_codes, harmful_codes, offences)


def failure(outcome):
    return f"{outcome.file} line {outcome.line}: {outcome.error}"


def listing(program):
    """The numbered lines of a program's files."""
    lines = []
    for name, text in sources_of(program).files().items():
        lines += [f"# {name}", *(f"{number:3} {line}" for number, line in enumerate(text.splitlines(), 1))]
    return "\n".join(lines)
