"""`run --fix`: the edits stay only if running again shows that their faults are gone."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from torchdevlint.checking.settling import can_fix
from torchdevlint.frontends.cli.terminal import complain, counted, note, say, shown_path
from torchdevlint.runner.files import WriteError, replace_file
from torchdevlint.runner.job import Repair, Report, repair_of
from torchdevlint.runner.trials import Outcome
from torchdevlint.runtime.trial.journal import Topic

# A fault is told once, so a fix at one use of a tensor may bring out the next.
_MOST_ROUNDS = 5


class Trial(NamedTuple):
    outcome: Outcome
    reports: list[Report]

    def counts(self, *, fixable: bool | None = None, unsafe: bool = False) -> Counter[tuple[Path, str]]:
        findings = ((report.path, finding) for report in self.reports for finding in report.findings)
        return Counter((path, each.code) for path, each in findings if fixable in (None, can_fix(each, unsafe=unsafe)))


def fix(first: Trial, attempt: Callable[[], Trial], *, unsafe: bool) -> tuple[Trial, int]:
    """The trial that describes the files as they are left, and the number of fixes in them."""
    written: list[tuple[Path, Repair]] = []
    last, is_kept = first, False
    try:
        for _ in range(_MOST_ROUNDS):
            before = len(written)
            for report in last.reports:
                _write(report, written, unsafe=unsafe)
            if len(written) == before:
                break
            say(f"Running again with the fixes in {counted(len(written) - before, 'file')}.")
            last = attempt()
            if last.outcome.status:
                break
        is_kept = not written or _confirms(last, first, unsafe=unsafe)
        if is_kept:
            return last, sum(repair.fixes for _, repair in written)
        note("the fixes were taken back, since running again did not confirm them")
        return first._replace(outcome=first.outcome._replace(was_stopped=last.outcome.was_stopped)), 0
    finally:
        for path, repair in () if is_kept else reversed(written):
            _take_back(path, repair)


def _write(report: Report, written: list[tuple[Path, Repair]], *, unsafe: bool) -> None:
    try:
        if repair := repair_of(report, unsafe=unsafe):
            replace_file(report.path, repair.new, expected=repair.old)
            written.append((report.path, repair))
    except WriteError as error:
        complain(f"{shown_path(report.path)}: not fixed: {error}")


def _confirms(last: Trial, first: Trial, *, unsafe: bool) -> bool:
    """It must have gone at least as far, and to its end."""
    reached, reached_before = (len(each.outcome.remarks(Topic.RAN, Topic.USED_GPU)) for each in (last, first))
    has_finished = not last.outcome.status and not last.outcome.was_stopped and reached >= reached_before
    return has_finished and last.counts() <= first.counts(fixable=False, unsafe=unsafe)


def _take_back(path: Path, repair: Repair) -> None:
    try:
        replace_file(path, repair.old or b"", expected=repair.new)
    except WriteError as error:
        complain(f"{shown_path(path)}: the fixes are still in it: {error}")
