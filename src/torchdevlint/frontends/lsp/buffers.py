"""An open text, and places in it as the client counts them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from lsprotocol import types

from torchdevlint.findings import Edit, Span
from torchdevlint.source.text import LineTable, split_lines, without_surrogates

_BOM = "\ufeff"


@dataclass(frozen=True)
class Buffer:
    uri: str
    source: str
    version: int | None
    units: Callable[[str], int]  # the length of a text for this client

    @cached_property
    def text(self) -> str:
        """As the analysis takes it."""
        return without_surrogates(self.source.removeprefix(_BOM))

    @cached_property
    def _lines(self) -> LineTable:
        return LineTable(self.text)

    def range(self, span: Span) -> types.Range:
        return types.Range(self._position(span.line, span.column), self._position(span.end_line, span.end_column))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(self._lines.span(edit.start, edit.end)), edit.replacement)

    def edit_into(self, new: str) -> types.TextEdit:
        """One edit of whole lines that leaves out the unchanged start and end, so that the cursor stays there."""
        old_lines, new_lines = split_lines(self.text), split_lines(new)
        shorter = min(len(old_lines), len(new_lines))
        head = next((index for index in range(shorter) if old_lines[index] != new_lines[index]), shorter)
        tail = next(
            (index for index in range(shorter - head) if old_lines[~index] != new_lines[~index]), shorter - head
        )
        start, kept = sum(map(len, old_lines[:head])), sum(map(len, old_lines[len(old_lines) - tail :]))
        return self.text_edit(Edit(start, len(self.text) - kept, new[start : len(new) - kept]))

    def lines_since(self, earlier: Buffer) -> dict[int, int]:
        """Where each line of an earlier version now is, from 0. One that was removed is left out."""
        matcher = SequenceMatcher(None, split_lines(earlier.text), split_lines(self.text))
        return {
            old: new
            for _, old_start, old_end, start, end in matcher.get_opcodes()
            for old, new in zip(range(old_start, old_end), range(start, end), strict=False)
        }

    def _position(self, line: int, column: int) -> types.Position:
        before = (_BOM if line == 1 and self.source.startswith(_BOM) else "") + self._lines.line_text(line)[:column]
        return types.Position(line - 1, self.units(before))
