"""From one text to its findings: the analysis gives events, rules read them, and codemods place their fixes."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable, Collection, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from torchdevlint.semantics.declared import NOTHING_DECLARED, Declared
from torchdevlint.findings import UNFOLLOWED_CALL, UNREADABLE, Finding, Severity, Step, UnreadableSourceError
from torchdevlint.linker import Project

if TYPE_CHECKING:
    from torchdevlint.domain.facts import FileFacts
    from torchdevlint.domain.sites import CallFacts, Site
    from torchdevlint.rules.registry import Report, Rule
    from torchdevlint.source.outline import SourceFile

_T = TypeVar("_T")
# Room for the longest chains that `source.limits` lets through. Windows refuses 256 MB.
_STACK_BYTES = 255 * 1024 * 1024
_RECURSION_LIMIT = 100_000
# CPython keeps frames in blocks of 16 kB, and maps or unmaps one each time a call crosses their edge. A first frame of
# this size gets a block with as much room again, in which all the recursion of the analysis fits.
_FIRST_FRAME_SLOTS = 1 << 16


def detect(
    text: str,
    path: Path,
    project: Project,
    codes: Collection[str],
    cells: Sequence[tuple[int, int]] = (),
    declared: Declared = NOTHING_DECLARED,
) -> list[Finding]:
    """The sorted findings with these codes, before any suppression, then the notes. `text` joins a notebook's cells."""
    file = project.source(str(path), text)
    return with_trees(file, lambda: _detect(file, project, codes, cells, declared))


def with_trees(file: SourceFile, work: Callable[[], _T]) -> _T:
    """Do work that parses and walks the file."""

    def run() -> _T:
        from torchdevlint.source.libcst_tuning import tuned  # here, where the collector is paused

        try:
            with tuned():
                return work()
        finally:
            file.release()  # few of its trees will be needed again, and the collector would walk them all

    return _with_deep_stack(run)


def syntax_error(text: str) -> UnreadableSourceError | None:
    from torchdevlint.source.outline import SourceFile

    file = SourceFile("", text)
    try:
        with_trees(file, lambda: file.pieces)  # as the analysis parses it: LibCST's validation refuses `t"a" t"b"`
    except UnreadableSourceError as error:
        return error
    return None


def _with_deep_stack(work: Callable[[], _T]) -> _T:
    """Run `work` on a thread with a large stack. The collector is paused: trees are many objects and few cycles."""
    results: list[_T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    run.__code__ = run.__code__.replace(co_stacksize=_FIRST_FRAME_SLOTS)
    limit, collecting, stack = sys.getrecursionlimit(), gc.isenabled(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.disable()
    thread = threading.Thread(target=run, daemon=True)
    try:
        thread.start()
        thread.join()
    finally:
        threading.stack_size(stack)
        if not thread.is_alive():
            sys.setrecursionlimit(limit)
        if collecting:
            gc.enable()
    if errors:
        raise errors[0]
    return results[0]


def _detect(
    file: SourceFile, project: Project, codes: Collection[str], cells: Sequence[tuple[int, int]], declared: Declared
) -> list[Finding]:
    from torchdevlint.domain.sites import CallFacts
    from torchdevlint.checking.rechecking import recheck
    from torchdevlint.checking.reporting import Reporter
    from torchdevlint.rules import RULES
    from torchdevlint.source.outline import SourceFile

    # Whether a fix is safe must not depend on which rules are selected.
    defaults = {code for code, rule in RULES.items() if not rule.opt_in}
    analyse_imported = cache(lambda imported: _analyse(imported, project, declared, CallFacts(), importer=file)[0])

    notes: list[Finding] = []

    def finder(source: SourceFile, wanted: Collection[str]) -> Callable[[Collection[str]], list[Finding]]:
        calls = CallFacts()
        facts, unreadable = _analyse(source, project, declared, calls, cells)
        notes.extend(map(_unfollowed, calls.unfollowed.values()) if source is file else ())
        reporter = Reporter(facts, wanted, analyse_imported)

        def find(selected: Collection[str]) -> list[Finding]:
            found = [error.finding(source.line_text(error.line)) for error in unreadable if UNREADABLE in selected]
            found += (_finding(*shown) for shown in reporter.shown(selected))
            return sorted(dict.fromkeys(found), key=lambda finding: (finding.span, finding.code, finding.message))

        return find

    find = finder(file, codes)
    findings = find(codes)
    if any(finding.fix and finding.fix.safe for finding in findings):
        findings = recheck(
            file.text, findings, find(defaults), lambda text: finder(SourceFile(file.path, text), defaults)(defaults)
        )
    return findings + sorted(set(notes), key=lambda note: note.span)


def _analyse(
    file: SourceFile,
    project: Project,
    declared: Declared,
    calls: CallFacts,
    cells: Sequence[tuple[int, int]] = (),
    importer: SourceFile | None = None,
) -> tuple[FileFacts, list[UnreadableSourceError]]:
    from torchdevlint.analysis import analyse
    from torchdevlint.domain.facts import FileFacts
    from torchdevlint.domain.sites import Checked

    try:
        return analyse(Checked(file, cells, calls, declared), project, importer)
    except UnreadableSourceError as error:
        return FileFacts(file), [error]
    except RecursionError:
        return FileFacts(file), [UnreadableSourceError("the code is nested deeper than the limit of the analysis")]


def _finding(rule: Rule, report: Report, site: Site) -> Finding:
    from torchdevlint.fixes.codemods.edits import build

    file = site.fragment.file
    span = file.span(*site.offsets)
    fix = build(report.remedy) if report.remedy else None
    steps = tuple(_step(place, note) for place, note in report.steps)
    return Finding(
        span, rule.code, report.message, report.severity or rule.severity, file.line_text(span.line), steps, fix
    )


def _unfollowed(site: Site) -> Finding:
    message = "the limit on following calls was reached here, so a fault that spans functions may be missed"
    return Finding(site.fragment.file.span(*site.offsets), UNFOLLOWED_CALL, message, Severity.WARNING)


def _step(site: Site, note: str) -> Step:
    file = site.fragment.file
    span = file.span(*site.offsets)
    return Step(None if site.is_checked else file.path, span, note, file.line_text(span.line))
