"""A text with some parts replaced, and the way back from places and edits in the result to the original."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from torchdevlint.findings import Edit
from torchdevlint.source.text import apply_edits, in_order

_LINE_ENDS = ("\n", "\r")


class Changes(NamedTuple):
    edits: list[Edit]
    # From the start of a line to the end of a line's text. No fix may touch these, though it may add lines above.
    frozen: list[tuple[int, int]]


class Rewrite:
    def __init__(self, original: str, edits: Sequence[Edit], frozen: Sequence[tuple[int, int]]) -> None:
        self.text = apply_edits(original, edits)
        self._edits, self._frozen = in_order(edits), frozen
        self._starts: list[int] = []
        self._ends: list[int] = []
        growth = 0
        for edit in self._edits:
            self._starts.append(edit.start + growth)
            self._ends.append(edit.start + growth + len(edit.replacement))
            growth = self._ends[-1] - edit.end

    def original_range(self, start: int, end: int) -> tuple[int, int]:
        """Text that was cut out at either edge stays outside the range."""
        first = self._original(start, bisect_right(self._ends, start))
        return first, max(first, self._before_cuts(end))

    def original_edit(self, edit: Edit) -> Edit | None:
        """None if it would touch what is frozen, or swallow text that was cut out."""
        start, end = self.original_range(edit.start, edit.end)
        old = self.text[edit.start : edit.end]
        is_whole_lines = all(not text or text.endswith(_LINE_ENDS) for text in (old, edit.replacement))
        if is_whole_lines:
            start, end = self._before_cuts(edit.start), self._before_cuts(edit.end)
        if any(
            start <= last and (end > first or (end == first and not is_whole_lines)) for first, last in self._frozen
        ):
            return None
        if any(cut.start < end and start < cut.end and cut.start < cut.end for cut in self._edits):
            return None
        return Edit(start, end, edit.replacement)

    def _before_cuts(self, offset: int) -> int:
        return self._original(offset, bisect_left(self._ends, offset))

    def _original(self, offset: int, passed: int) -> int:
        """`passed` edits lie before the offset. One inside a replacement goes to an edge of what that replaced."""
        if passed < len(self._edits) and offset > self._starts[passed]:
            return self._edits[passed].end
        return offset - self._ends[passed - 1] + self._edits[passed - 1].end if passed else offset
