"""One run over many files."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint.runner.files import WriteError, replace_file
from torchdevlint.runner.job import Fixing, Job, Report, analyse, without_analysis
from torchdevlint.runner.sieve import Sieve
from torchdevlint.linker import fingerprint

# Shows the progress through reports as they arrive, given how many are to come.
Tracker = Callable[[Iterator[Report], int], Iterable[Report]]

_MAX_PASSES = 10


class FixRun(NamedTuple):
    reports: list[Report]
    fixes: int


def check_files(jobs: Sequence[Job], workers: int, track: Tracker) -> list[Report]:
    """One report for each job, in the same order."""
    is_current, sieve = _currency_test(), Sieve()
    reports: dict[Path, Report] = {}
    pending = []
    for job in jobs:
        outcome = without_analysis(job, is_current, sieve)
        if isinstance(outcome, Report):
            reports[outcome.path] = outcome
        else:
            pending.append((job, outcome))
    if pending:
        reports.update((report.path, report) for report in track(_analyse_all(pending, workers), len(pending)))
    return [reports[job.target.path] for job in jobs]


def fix_files(jobs: Sequence[Job], workers: int, track: Tracker) -> FixRun:
    """Files are written only between passes, so no result depends on which worker came first.

    A fix can change the findings of the files that import the fixed one; those get another pass.
    """
    reports: dict[Path, Report] = {}
    fixes = 0
    pending = jobs
    for passes_left in reversed(range(_MAX_PASSES)):
        if not passes_left:
            pending = [job._replace(fixing=Fixing.NONE) for job in pending]
        fixes_before = fixes
        for report in check_files(pending, workers, track):
            reports[report.path] = written = write_repair(report, "fixed")
            fixes += report.repair.fixes if report.repair and not written.error else 0
        if fixes == fixes_before:
            break
        is_current = _currency_test()
        pending = [job for job in jobs if not is_current(reports[job.target.path].dependencies)]
    return FixRun([reports[job.target.path] for job in jobs], fixes)


def write_repair(report: Report, purpose: str) -> Report:
    """The report of what the file holds afterwards."""
    if report.repair is None:
        return report
    try:
        replace_file(report.path, report.repair.new, expected=report.repair.old)
    except WriteError as error:
        return report._replace(error=f"not {purpose}: {error}", repair=None)
    return report.repair.report


def _analyse_all(pending: Sequence[tuple[Job, int]], workers: int) -> Iterator[Report]:
    if workers == 1:
        return (analyse(job) for job, _ in pending)
    from torchdevlint.runner.workers import analyse_in_workers

    return analyse_in_workers(pending, workers)


def _currency_test() -> Callable[[Mapping[str, str]], bool]:
    """Tells whether files are as an analysis saw them, looking at each file once."""
    current = functools.cache(fingerprint)
    return lambda dependencies: all(current(path) == seen for path, seen in dependencies.items())
