"""One source in, its ported text out, with what could not be ported."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.checking.documents import breaks_syntax, findings_in
from torchdevlint.checking.noqa import unsuppressed
from torchdevlint.checking.results import found_in
from torchdevlint.checking.settling import Fixed, FixError, settle
from torchdevlint.domain.sites import Activation, CallFacts, Checked, Role, Site
from torchdevlint.findings import Finding, Fix, Severity, Span
from torchdevlint.fixes.codemods.changes import remedy
from torchdevlint.fixes.codemods.edits import build
from torchdevlint.linker import Project
from torchdevlint.porting import chooser, places
from torchdevlint.porting.program import program_of
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.supply import Supply, supply
from torchdevlint.settings import Settings
from torchdevlint.source.parsing import on_deep_stack
from torchdevlint.source.text import apply_edits

CODE = "TDL901"
_FLOAT64 = "TDL308"


class Ported(NamedTuple):
    result: Fixed
    helpers: list[str]  # those that it imports from the shared module


def port(text: str, path: Path, settings: Settings, project: Project, module: str | None) -> Ported:
    """`module` is the name under which this file can import the shared chooser. Without one it gets its own."""
    name = os.path.abspath(path)
    project = project.with_text(name, text)
    program = on_deep_stack(lambda: program_of(project, *() if name in project.graph.members else [name]))
    spellings: dict[str, str] = {}
    supplies: list[Supply] = []

    def read(current: str, work: Callable[[ir.File], list[Finding]]) -> list[Finding]:
        def find(python: str, cells: Sequence[tuple[int, int]]) -> list[Finding]:
            file = project.file(name, python)
            # A statement that cannot be read may undo what the others show.
            errors = [each.finding(file.line_text(each.line)) for each in filter(None, (file.refusal, *file.gaps))]
            return unsuppressed(errors, python) if errors else work(file)

        return on_deep_stack(lambda: findings_in(current, path, find))

    def to_port(file: ir.File) -> list[Finding]:
        if not spellings:  # later rounds would take the helpers' own names for the file's
            spellings.update(chooser.spellings_in(file, program.has_function))
        whole = Site(file.body, Activation(Checked(file, project, (), CallFacts()), "", Role.SCRIPT, None, file.usage))
        return unsuppressed([_finding(place) for place in places(Scan(whole, program, spellings))], file.text)

    def to_supply(file: ir.File) -> list[Finding]:
        """As findings, its edits find their way into a notebook."""
        supplies.extend(filter(None, [supply(file, program, spellings, module)]))
        fixes = (Fix("", True, (edit,)) for each in supplies for edit in each.edits)
        return [Finding(Span(1, 0, 1, 0), CODE, "", Severity.WARNING, fix=fix) for fix in fixes]

    result = settle(text, path, lambda current: read(current, to_port), unsafe=True)
    offers = [finding.fix for finding in read(result.text, to_supply) if finding.fix] if result.rounds else []
    if supplies:
        edits = list(offers[0].edits) if offers else []
        supplied = apply_edits(result.text, edits)
        if not edits or breaks_syntax(result.text, supplied, path):
            raise FixError("it has no line at which the device chooser can be added")
        result = result._replace(text=supplied, findings=read(supplied, to_port), rounds=[*result.rounds, edits])
    left = [*result.findings, *_doubles(result, name, settings, project)]
    left.sort(key=lambda each: (each.cell or 0, each.span))
    return Ported(result._replace(findings=left), supplies[0].imported if supplies else [])


def _finding(place: Place) -> Finding:
    file = place.site.file
    span = file.span(*place.site.node.span)
    fix = build(remedy("Port it", *place.changes)) if place.changes else None
    message = f"{place.site.quoted} {place.problem}; {place.advice}"
    return Finding(span, CODE, message, Severity.WARNING, file.line_text(span.line), fix=fix)


def _doubles(result: Fixed, path: str, settings: Settings, project: Project) -> list[Finding]:
    """What a check for MPS says of the ported code."""
    for_mps = Settings((_FLOAT64,), declared=settings.declared._replace(targets=("mps",)))
    listed = {(finding.cell, finding.span.line) for finding in result.findings}
    found = found_in(path, for_mps._replace(source_roots=settings.source_roots), project.with_text(path, result.text))
    shown = (each.worded() for each in found if each.code == _FLOAT64 and not each.suppressed)
    return [each for each in shown if (each.cell, each.span.line) not in listed]
