"""A script, a notebook or one cell as plain Python, and the way back for what is found in that."""

from collections.abc import Callable, Sequence
from pathlib import Path

from torchdevlint.checking.noqa import unsuppressed
from torchdevlint.findings import UNREADABLE, Finding, UnreadableSourceError
from torchdevlint.linker.project import syntax_error
from torchdevlint.source.notebook import Notebook, code_cells, is_notebook
from torchdevlint.source.notebook_code import CellCode
from torchdevlint.source.notebook_script import as_script

# Given the Python, and for a notebook each cell's first line with its number.
Finder = Callable[[str, Sequence[tuple[int, int]]], list[Finding]]


def findings_in(
    text: str, path: Path, find: Finder, *, is_cell: bool = False, broken_cell: str = UNREADABLE
) -> list[Finding]:
    """With places and edits that refer to `text`. A cell that does not parse gets the code `broken_cell`."""
    if is_notebook(path) and not is_cell:
        return _in_notebook(text, find, broken_cell)
    cells = CellCode(text, display=True) if is_cell else as_script(text, display=True)
    return [cells.relocate(finding) for finding in find(cells.text, ())] if cells else find(text, ())


def _in_notebook(text: str, find: Finder, broken_cell: str) -> list[Finding]:
    try:
        cells = code_cells(text)
    except UnreadableSourceError as error:
        return [error.finding()]
    notebook = Notebook(text, cells, syntax_error)
    findings = [notebook.relocate(finding) for finding in find(notebook.text, notebook.cell_starts)]
    sources = dict(cells)
    for broken in notebook.broken:
        findings += (each._replace(code=broken_cell) for each in unsuppressed([broken], sources[broken.cell or 0]))
    return sorted(findings, key=lambda finding: finding.cell or 0)


def breaks_syntax(text: str, edited: str, path: Path) -> bool:
    return _syntax_errors(edited, path) > (_syntax_errors(text, path) if is_notebook(path) else 0)


def _syntax_errors(text: str, path: Path) -> int:
    if not is_notebook(path):
        script = as_script(text, display=False)
        return int(syntax_error(script.text if script else text) is not None)
    return len(Notebook(text, code_cells(text), syntax_error).broken)
