"""The last net under the proofs: a fix that leaves its own finding in place, or causes a new one, is not safe."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from torchdevlint.findings import Edit, Finding
from torchdevlint.source.text import LineTable, apply_edits, in_order, independent_fixes

# Each trial is a whole analysis. The fixes that these do not clear are unsafe.
_MOST_TRIALS = 24


def recheck(
    text: str, findings: list[Finding], known: Sequence[Finding], detect: Callable[[str], list[Finding]]
) -> list[Finding]:
    """`findings`, with such fixes marked unsafe. `known` is what `detect` finds in `text`."""
    lines = LineTable(text)

    def is_clean(batch: list[Finding]) -> bool:
        edits = in_order(edit for finding in batch if finding.fix for edit in finding.fix.edits)
        edited, moved, fixed = apply_edits(text, edits), _mover(edits), {each[:2] for each in batch}
        kept = [each for each in known if each[:2] not in fixed]
        expected = {
            (each.code, place) for each in kept for place in moved(lines.offset(each.span.line, each.span.column))
        }
        after = LineTable(edited)
        return all((each.code, after.offset(each.span.line, each.span.column)) in expected for each in detect(edited))

    waiting = list(_batches([finding for finding in findings if finding.fix and finding.fix.safe]))
    doubtful: set[Finding] = set()
    for _ in range(_MOST_TRIALS):
        if waiting and not is_clean(batch := waiting.pop()):
            half = len(batch) // 2
            if half:
                waiting += (batch[:half], batch[half:])
            else:
                doubtful.update(batch)
    doubtful.update(finding for batch in waiting for finding in batch)
    return [
        each._replace(fix=each.fix._replace(safe=False)) if each.fix and each in doubtful else each for each in findings
    ]


def _batches(findings: list[Finding]) -> Iterator[list[Finding]]:
    """Groups whose edits can be applied together."""
    while findings:
        chosen = independent_fixes(findings)[0]
        yield chosen
        taken = set(chosen)
        findings = [finding for finding in findings if finding not in taken]


def _mover(edits: list[Edit]) -> Callable[[int], range]:
    """From an offset to where it may be after the edits: either side of an insertion, or anywhere in a replacement."""
    starts = [edit.start for edit in edits]
    shifts = [0, *accumulate(len(edit.replacement) - (edit.end - edit.start) for edit in edits)]

    def moved(offset: int) -> range:
        index = bisect_right(starts, offset)
        if index and offset <= (edit := edits[index - 1]).end:
            return range(edit.start + shifts[index - 1], edit.end + shifts[index] + 1)
        return range(offset + shifts[index], offset + shifts[index] + 1)

    return moved
