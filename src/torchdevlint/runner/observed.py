"""The faults of a run as reports. Where a rule finds the same fault in the source, it gives its place and its fix."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from torchdevlint.checking.check import check
from torchdevlint.checking.noqa import unsuppressed
from torchdevlint.findings import BY_COMMENTS, Finding, Step, Suppressed
from torchdevlint.runner.job import Report
from torchdevlint.runtime.trial import frames
from torchdevlint.runtime.trial.journal import Fault
from torchdevlint.settings import Settings
from torchdevlint.source.notebook import code_cells, is_notebook
from torchdevlint.source.reading import text_of

# One operand that is left behind may get any of these, by what is known of it.
_OF_MEETINGS = frozenset("TDL101 TDL102 TDL103 TDL104 TDL105 TDL106 TDL108".split())
_Line = tuple[str, int | None, int]


class Reporter:
    """Reads and lints each file once, so it serves only while they stay as they are."""

    def __init__(self, settings_for: Callable[[Path], Settings]) -> None:
        self._settings_for = settings_for
        self._text_of = cache(lambda path: text_of(path) or "")  # the program may have made or removed it
        self._linted = cache(self._lint)

    def reports_of(self, faults: Iterable[Fault]) -> list[Report]:
        found: dict[str, list[Finding]] = defaultdict(list)
        taken: set[Finding] = set()
        for fault in faults:
            if (seen := fault.finding) is None:
                continue
            path, finding = fault.path, seen
            if twin := _twin(path, seen, lambda file: [each for each in self._linted(file) if each not in taken]):
                path, finding = twin[0], _merged(seen, twin[1], is_same_file=twin[0] == fault.path)
                taken.add(twin[1])
            if self._is_wanted(path, finding) and self._is_wanted(fault.path, seen._replace(code=finding.code)):
                steps = tuple(step._replace(path=None) if step.path == path else step for step in finding.steps)
                found[path].append(finding._replace(steps=steps))
        return [
            Report(Path(path), sorted(found[path], key=lambda each: (each.cell or 0, each.span)), self._text_of(path))
            for path in sorted(found)
        ]

    def _lint(self, path: str) -> list[Finding]:
        return check(self._text_of(path), Path(path), self._settings_for(Path(path).parent), despite=BY_COMMENTS)

    def _is_wanted(self, path: str, finding: Finding) -> bool:
        is_selected = finding.code in self._settings_for(Path(path).parent).codes_for(Path(path))
        is_selected &= finding.suppressed is not Suppressed.ON_ANOTHER
        return is_selected and bool(unsuppressed([finding], _source_of(finding, path, self._text_of(path))))


def _source_of(finding: Finding, path: str, text: str) -> str:
    if finding.cell is None or not is_notebook(Path(path)):
        return text
    return dict(code_cells(text)).get(finding.cell, "")


def _lines(path: str, places: Sequence[Finding | Step]) -> set[_Line]:
    return {(getattr(place, "path", None) or path, place.cell, place.span.line) for place in places}


def _twin(path: str, seen: Finding, linted: Callable[[str], list[Finding]]) -> tuple[str, Finding] | None:
    """The one that shares most lines with it. Two strays may meet on one line, so a meeting needs two."""
    lines = _lines(path, [seen, *seen.steps])
    is_meeting = seen.code in _OF_MEETINGS and bool(seen.steps)
    causes = lines - _lines(path, [seen]) if is_meeting else lines
    best, most = None, 0
    for file in sorted({file for file, _, _ in lines if frames.OWNERS[file] is frames.Owner.USER}):
        for candidate in linted(file):
            if candidate.code == seen.code or {candidate.code, seen.code} <= _OF_MEETINGS:
                cause = _lines(file, candidate.steps[:1] if is_meeting and candidate.steps else [candidate])
                shared = len(lines & _lines(file, [candidate, *candidate.steps]))
                if shared > most and not cause.isdisjoint(causes | _lines(path, seen.steps[:1])):
                    best, most = (file, candidate), shared
    return best


def _merged(seen: Finding, linted: Finding, *, is_same_file: bool) -> Finding:
    """The run knows the operands and that the fault is real; the rule knows the line to change, and how."""
    message = linted.message
    if is_same_file and (linted.code == seen.code or {linted.code, seen.code} == {"TDL102", "TDL103"}):
        message = f"{seen.message.rpartition('; ')[0]}; {linted.message.rpartition('; ')[2]}"
    return linted._replace(message=message, severity=seen.severity, steps=seen.steps)
