"""A script, a notebook or one cell as plain Python, and the way back for what is found in that."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from torchdevlint.findings import UNREADABLE, Finding, UnreadableSourceError
from torchdevlint.checking.noqa import unsuppressed
from torchdevlint.ir.reach import Reach

# Given the Python, and for a notebook each cell's first line with its number.
Finder = Callable[[str, Sequence[tuple[int, int]]], list[Finding]]


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def may_hold_tensors(text: str, path: Path, reach: Reach, *, is_cell: bool = False) -> bool:
    """True as well for a notebook that cannot be read, so that it is reported."""
    if is_cell or not is_notebook(path):
        return reach.may_hold_tensors(text, str(path))
    from torchdevlint.source.notebook import code_cells

    try:
        return any(reach.may_hold_tensors(cell.source, str(path)) for cell in code_cells(text))
    except UnreadableSourceError:
        return True


def findings_in(
    text: str, path: Path, find: Finder, *, is_cell: bool = False, broken_cell: str = UNREADABLE
) -> list[Finding]:
    """With places and edits that refer to `text`. A cell that does not parse gets the code `broken_cell`."""
    if is_notebook(path) and not is_cell:
        return _in_notebook(text, find, broken_cell)
    from torchdevlint.source.notebook_script import as_cell, as_script

    cells = as_cell(text) if is_cell else as_script(text, display=True)
    return [cells.relocate(finding) for finding in find(cells.text, ())] if cells else find(text, ())


def _in_notebook(text: str, find: Finder, broken_cell: str) -> list[Finding]:
    from torchdevlint.source.notebook import Notebook, code_cells

    try:
        cells = code_cells(text)
    except UnreadableSourceError as error:
        return [error.finding()]
    from torchdevlint.checking.detection import syntax_error

    notebook = Notebook(text, cells, syntax_error)
    findings = [notebook.relocate(finding) for finding in find(notebook.text, notebook.cell_starts)]
    sources = dict(cells)
    for broken in notebook.broken:
        findings += (each._replace(code=broken_cell) for each in unsuppressed([broken], sources[broken.cell or 0]))
    return sorted(findings, key=lambda finding: finding.cell or 0)


def breaks_syntax(text: str, edited: str, path: Path) -> bool:
    return _syntax_errors(edited, path) > (_syntax_errors(text, path) if is_notebook(path) else 0)


def _syntax_errors(text: str, path: Path) -> int:
    from torchdevlint.checking.detection import syntax_error

    if not is_notebook(path):
        from torchdevlint.source.notebook_script import as_script

        script = as_script(text, display=False)
        return int(syntax_error(script.text if script else text) is not None)
    from torchdevlint.source.notebook import Notebook, code_cells

    return len(Notebook(text, code_cells(text), syntax_error).broken)
