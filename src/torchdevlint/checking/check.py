"""One source in, its findings or its repaired text out. Every front end comes through here.

The analysis is imported only once a source needs it.
"""

from __future__ import annotations

import atexit
import gc
import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from torchdevlint.checking.documents import findings_in, may_hold_tensors
from torchdevlint.findings import NOTES, SKIPPED_CELL, Finding
from torchdevlint.checking.noqa import UNUSED, unsuppressed, unused_suppressions
from torchdevlint.ir.reach import Reach
from torchdevlint.settings import Settings
from torchdevlint.checking.settling import Fixed, FixError, can_fix, settle
from torchdevlint.linker import Project

__all__ = ["FixError", "Fixed", "can_fix", "check", "fix", "settle"]


def check(
    text: str,
    path: Path,
    settings: Settings,
    project: Project | None = None,
    *,
    honour_noqa: bool = True,
    is_cell: bool = False,
    with_notes: bool = False,
) -> list[Finding]:
    """The sorted findings in Python source or, if `path` ends in .ipynb, in a notebook's JSON or one of its cells.

    `path` need not exist; it places the source among the files that it imports. `with_notes` adds the places
    at which the check was cut short, under the codes in `NOTES`.
    """
    path, files = Path(os.path.abspath(path)), project or project_for(settings.source_roots)
    files.start_check()
    has_tensors = may_hold_tensors(text, path, Reach(files), is_cell=is_cell)
    if not has_tensors and not has_suppressions_to_judge(text, path, settings):
        return []

    def find(python: str, cells: Sequence[tuple[int, int]]) -> list[Finding]:
        from torchdevlint.checking.detection import detect

        codes = settings.codes_for(path)
        found = detect(python, path, files, codes, cells, settings.declared) if has_tensors else []
        if UNUSED in codes:
            found = sorted([*found, *unused_suppressions(found, python, codes)], key=lambda finding: finding.span)
        return unsuppressed(found, python) if honour_noqa or cells else found

    findings = findings_in(text, path, find, is_cell=is_cell, broken_cell=SKIPPED_CELL)
    codes = settings.codes_for(path) if findings else ()
    return [finding for finding in findings if finding.code in codes or (with_notes and finding.code in NOTES)]


def has_suppressions_to_judge(text: str, path: Path, settings: Settings) -> bool:
    """An unused `# noqa` is the one finding that needs no tensor."""
    return "TDL" in text and UNUSED in settings.codes_for(path)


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
    return settle(text, path, lambda current: narrow(check(current, path, settings, project)), unsafe=unsafe)


@lru_cache(maxsize=4)
def project_for(source_roots: tuple[Path, ...]) -> Project:
    """One for each process, so that files share the imports that it has parsed."""
    # Collecting its trees at exit, when the memory is about to go anyway, takes a quarter of a one-file run.
    atexit.register(gc.freeze)
    return Project(source_roots)
