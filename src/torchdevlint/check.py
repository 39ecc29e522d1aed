"""One source in, its findings or its repaired text out. Every front end comes through here.

The analysis is imported only once a source needs it.
"""

from __future__ import annotations

import atexit
import gc
import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from torchdevlint.findings import UNREADABLE, Edit, Finding, UnreadableSourceError
from torchdevlint.noqa import unsuppressed
from torchdevlint.settings import Settings
from torchdevlint.source.relevance import worth_checking
from torchdevlint.source.text import apply_edits, independent_fixes

if TYPE_CHECKING:
    from torchdevlint.source.project import Project

__all__ = ["FixError", "Fixed", "check", "fix"]

_MAX_ROUNDS = 100


class FixError(Exception):
    """The fixes would break the source or never settle, which is a fault of ours. None was applied."""


class Fixed(NamedTuple):
    text: str
    findings: list[Finding]  # those left in `text`
    fixed: list[Finding]
    rounds: list[list[Edit]]  # each applies to the text that the one before it produced


def check(
    text: str,
    path: Path,
    settings: Settings,
    project: Project | None = None,
    *,
    honour_noqa: bool = True,
    is_cell: bool = False,
) -> list[Finding]:
    """The sorted findings in Python source or, if `path` ends in .ipynb, in a notebook's JSON or one of its cells.

    `path` need not exist; it places the source among the files that it imports.
    """
    path = Path(os.path.abspath(path))
    if is_notebook(path) and not is_cell:
        return _check_notebook(text, path, settings, project)
    if not worth_checking(text):
        return []
    from torchdevlint.detection import detect
    from torchdevlint.source.notebook_script import as_cell, as_script

    cells = as_cell(text) if is_cell else as_script(text, display=True)
    python = cells.text if cells else text
    codes = settings.codes_for(path)
    found = detect(python, path, project or project_for(settings.source_roots), codes)
    findings = [finding for finding in found if finding.code in codes]
    findings = unsuppressed(findings, python) if honour_noqa else findings
    return [cells.relocate(finding) for finding in findings] if cells else findings


def fix(
    text: str,
    path: Path,
    settings: Settings,
    *,
    unsafe: bool,
    project: Project | None = None,
    narrow: Callable[[list[Finding]], list[Finding]] = list,
) -> Fixed:
    """Apply fixes until none is left. Findings that `narrow` drops are neither fixed nor returned."""
    fixed: list[Finding] = []
    rounds: list[list[Edit]] = []
    for _ in range(_MAX_ROUNDS):
        findings = narrow(check(text, path, settings, project))
        chosen, edits = independent_fixes(finding for finding in findings if can_fix(finding, unsafe=unsafe))
        if not chosen:
            return Fixed(text, findings, fixed, rounds)
        edited = apply_edits(text, edits)
        codes = ", ".join(sorted({finding.code for finding in chosen}))
        if edited == text:
            break
        if _syntax_errors(edited, path) > (_syntax_errors(text, path) if is_notebook(path) else 0):
            raise FixError(f"fixing {codes} would cause a syntax error")
        text = edited
        fixed += chosen
        rounds.append(edits)
    raise FixError(f"the fixes for {codes} do not remove their findings")


def can_fix(finding: Finding, *, unsafe: bool) -> bool:
    return finding.fix is not None and (unsafe or finding.fix.safe)


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


@lru_cache(maxsize=4)
def project_for(source_roots: tuple[Path, ...]) -> Project:
    """One for each process, so that files share the imports that it has parsed."""
    from torchdevlint.source.project import Project

    # Collecting its trees at exit, when the memory is about to go anyway, takes a quarter of a one-file run.
    atexit.register(gc.freeze)
    return Project(source_roots)


def _check_notebook(text: str, path: Path, settings: Settings, project: Project | None) -> list[Finding]:
    from torchdevlint.source.notebook import Notebook, code_cells

    try:
        cells = code_cells(text)
    except UnreadableSourceError as error:
        return [error.finding()] if UNREADABLE in settings.codes_for(path) else []
    if not worth_checking("\n".join(cell.source for cell in cells)):
        return []
    from torchdevlint.detection import detect, syntax_error

    codes = settings.codes_for(path)
    notebook = Notebook(text, cells, syntax_error)
    found = detect(notebook.text, path, project or project_for(settings.source_roots), codes, notebook.cell_starts)
    findings = [notebook.relocate(finding) for finding in unsuppressed(found, notebook.text)]
    sources = dict(cells)
    for broken in notebook.broken:
        findings += unsuppressed([broken], sources[broken.cell or 0])
    return sorted((finding for finding in findings if finding.code in codes), key=lambda finding: finding.cell or 0)


def _syntax_errors(text: str, path: Path) -> int:
    from torchdevlint.detection import syntax_error

    if not is_notebook(path):
        from torchdevlint.source.notebook_script import as_script

        script = as_script(text, display=False)
        return int(syntax_error(script.text if script else text) is not None)
    from torchdevlint.source.notebook import Notebook, code_cells

    return len(Notebook(text, code_cells(text), syntax_error).broken)
