"""One source in, its ported text out, with what could not be ported."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint.checking.check import Fixed, FixError, check, settle
from torchdevlint.fixes.codemods.changes import remedy
from torchdevlint.fixes.codemods.edits import build
from torchdevlint.checking.detection import with_trees
from torchdevlint.checking.documents import breaks_syntax, findings_in
from torchdevlint.findings import Finding, Fix, Severity, Span, UnreadableSourceError
from torchdevlint.checking.noqa import unsuppressed
from torchdevlint.porting import Place, Scan, chooser, places
from torchdevlint.porting.supply import Supply, supply
from torchdevlint.porting.survey import Survey
from torchdevlint.settings import Settings
from torchdevlint.source.outline import SourceFile
from torchdevlint.source.text import apply_edits

CODE = "TDL901"
_FLOAT64 = "TDL308"


class Ported(NamedTuple):
    result: Fixed
    helpers: list[str]  # those that it imports from the shared module


def port(text: str, path: Path, settings: Settings, survey: Survey, module: str | None) -> Ported:
    """`module` is the name under which this file can import the shared chooser. Without one it gets its own."""
    spellings: dict[str, str] = {}
    supplies: list[Supply] = []

    def read(current: str, work: Callable[[SourceFile], list[Finding]]) -> list[Finding]:
        def find(python: str, cells: Sequence[tuple[int, int]]) -> list[Finding]:
            file = SourceFile(str(path), python)
            try:
                return with_trees(file, lambda: work(file))
            except UnreadableSourceError as error:
                return unsuppressed([error.finding(file.line_text(error.line))], python)

        return findings_in(current, path, find)

    def to_port(file: SourceFile) -> list[Finding]:
        if not spellings:  # later rounds would take the helpers' own names for the file's
            spellings.update(chooser.spellings_in(file, survey))
        return unsuppressed([_finding(place) for place in places(Scan(file, survey, spellings))], file.text)

    def to_supply(file: SourceFile) -> list[Finding]:
        """As findings, its edits find their way into a notebook."""
        supplies.extend(filter(None, [supply(file, survey, spellings, module)]))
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
    left = [*result.findings, *_doubles(result, path, settings)]
    return Ported(
        result._replace(findings=sorted(left, key=lambda each: (each.cell or 0, each.span))),
        supplies[0].imported if supplies else [],
    )


def _finding(place: Place) -> Finding:
    file = place.site.fragment.file
    span = file.span(*place.site.offsets)
    fix = build(remedy("Port it", *place.changes)) if place.changes else None
    message = f"{place.site.quoted} {place.problem}; {place.advice}"
    return Finding(span, CODE, message, Severity.WARNING, file.line_text(span.line), fix=fix)


def _doubles(result: Fixed, path: Path, settings: Settings) -> list[Finding]:
    """What a check for MPS says of the ported code."""
    for_mps = Settings(
        (_FLOAT64,), source_roots=settings.source_roots, declared=settings.declared._replace(targets=("mps",))
    )
    listed = {(finding.cell, finding.span.line) for finding in result.findings}
    found = check(result.text, path, for_mps)
    return [each for each in found if each.code == _FLOAT64 and (each.cell, each.span.line) not in listed]
