"""Code that IPython runs, as plain Python on the same lines, and the way back for findings and fixes."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from torchdevlint.findings import Edit, Finding, Step
from torchdevlint.source.notebook_magics import without_magics
from torchdevlint.source.notebook_prompts import without_prompts
from torchdevlint.source.notebook_scopes import as_written, displayed, timed_cell
from torchdevlint.source.rewriting import Changes, Rewrite
from torchdevlint.source.text import LineTable


class CellCode:
    """One cell, or several that start at `first_lines`. With `display`, a cell's last value counts as used."""

    def __init__(self, source: str, first_lines: Sequence[int] = (1,), *, display: bool) -> None:
        self.source = self.text = source
        self._first_lines = first_lines
        self._rewrites: list[Rewrite] = []  # the last one first
        self._rewrite(without_prompts)
        self._has_prompts = bool(self._rewrites)
        self._rewrite(without_magics)
        self._rewrite(timed_cell)
        self.is_plain = not self._rewrites
        if display:
            self._rewrite(displayed)

    def relocate(self, finding: Finding) -> Finding:
        """From a finding in `text` to one in `source`."""
        return relocated(finding, self.locate, self.original_edit)

    def locate(self, step: Step) -> Step:
        (lines, source_lines), span = self._tables, step.span
        start, end = lines.offset_of(span.line, span.column), lines.offset_of(span.end_line, span.end_column)
        for rewrite in self._rewrites:
            start, end = rewrite.original_range(start, end)
        span = source_lines.span(start, end)
        return step._replace(span=span, source_line=source_lines.line_text(span.line))

    def original_edit(self, edit: Edit) -> Edit | None:
        """None if it would touch a magic, or add lines that lack their prompts."""
        if self._has_prompts and {"\r", "\n"} & set(edit.replacement):
            return None
        result: Edit | None = edit._replace(replacement=as_written(edit.replacement))
        for rewrite in self._rewrites:
            result = result and rewrite.original_edit(result)
        return result

    @cached_property
    def _tables(self) -> tuple[LineTable, LineTable]:
        return LineTable(self.text), LineTable(self.source)

    def _rewrite(self, changes_of: Callable[[str], Changes]) -> None:
        lines = LineTable(self.text)
        edits: list[Edit] = []
        frozen: list[tuple[int, int]] = []
        for start, end in pairwise([*(lines.offset_of(line, 0) for line in self._first_lines), len(self.text)]):
            changes = changes_of(self.text[start:end])
            edits += (Edit(start + edit.start, start + edit.end, edit.replacement) for edit in changes.edits)
            # Above a later cell is the end of the one before it, where lines may be added.
            frozen += ((start + max(first, 0) if start else first, start + last) for first, last in changes.frozen)
        if edits:
            self._rewrites.insert(0, Rewrite(self.text, edits, frozen))
            self.text = self._rewrites[0].text


def relocated(finding: Finding, locate: Callable[[Step], Step], move: Callable[[Edit], Edit | None]) -> Finding:
    """Placed in the code as the user wrote it, and quoting that. The fix is dropped if an edit cannot be moved."""
    own = locate(Step(None, finding.span, "", "", finding.cell))
    steps = (step if step.path else locate(step) for step in finding.steps)
    if fix := finding.fix:
        edits = tuple(filter(None, map(move, fix.edits)))
        fix = fix._replace(title=as_written(fix.title), edits=edits) if len(edits) == len(fix.edits) else None
    return finding._replace(
        span=own.span,
        source_line=own.source_line,
        cell=own.cell,
        message=as_written(finding.message),
        steps=tuple(step._replace(note=as_written(step.note)) for step in steps),
        fix=fix,
    )
