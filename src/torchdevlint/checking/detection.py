"""From one file to what its analysis finds: it gives events, rules read them, and codemods place their fixes."""

from collections.abc import Collection, Sequence
from functools import partial

from torchdevlint import ir
from torchdevlint.analysis import analyse, coverage
from torchdevlint.checking import installed, noqa, presumed_settings
from torchdevlint.checking.reporting import Reported, reports_of
from torchdevlint.domain.sites import CallFacts, Checked, Site
from torchdevlint.findings import (
    FORWARD_PASS,
    TRAINING_STEP,
    UNFOLLOWED_CALL,
    UNSEARCHED_FOLDER,
    Cause,
    Finding,
    Severity,
    Step,
    Suppressed,
    UnreadableSourceError,
)
from torchdevlint.fixes.codemods.edits import build
from torchdevlint.linker import Project, yaml_files
from torchdevlint.semantics.declared import Declared

_TOO_LARGE = (
    "this program is so large that common names were looked for only in each file's own folder, "
    "which may hide faults and leaves some fixes unsafe"
)
_COMMON = "some names are used in so many files that values were not traced through them, which may hide faults"


def detect(
    python: str,
    path: str,
    project: Project,
    codes: Collection[str],
    cells: Sequence[tuple[int, int]],
    declared: Declared,
) -> list[Finding]:
    """Those of the default rules and of the others in `codes`, then the notes. `python` joins a notebook's cells."""
    file = project.file(path, python)
    with project.disk.recording() as relied_on:
        found = _detect(Checked(file, project, cells, CallFacts(), declared), codes)
    if project.has_reached("too large", relied_on):
        found = [*installed.with_proved_fixes(found, True, list), _note(file, _TOO_LARGE)]
    if project.has_reached("common", relied_on):
        found.append(_note(file, _COMMON))
    found = installed.with_proved_fixes(
        found,
        any(question[0] == "text" and project.modules.installed_in(question[1]) for question in relied_on),
        lambda: _detect(Checked(file, project.without_libraries, cells, CallFacts(), declared), codes),
    )
    if paths := yaml_files.read_for(relied_on):
        without = partial(detect, python, path, project.without_yaml, codes, cells, declared)
        return [*presumed_settings.judged(found, without), *presumed_settings.notes(project, paths)]
    return found


def _detect(checked: Checked, codes: Collection[str]) -> list[Finding]:
    found = unreadable_parts(checked.file)
    try:
        facts = analyse(checked)
        found += (_finding(each, checked) for each in reports_of(facts, checked, codes))
        found += map(_pass, coverage.passes(facts))
    except RecursionError:
        found.append(UnreadableSourceError("the code is nested deeper than the limit of the analysis").finding())
    return [*dict.fromkeys(found), *dict.fromkeys(map(_unfollowed, checked.calls.unfollowed.values()))]


def unreadable_parts(file: ir.File) -> list[Finding]:
    return [error.finding(file.line_text(error.line)) for error in (file.refusal, *file.gaps) if error]


def _finding(reported: Reported, checked: Checked) -> Finding:
    finding, cause = _placed(reported), _step(reported.cause, "")
    origin = reported.cause.file
    is_silenced = not noqa.unsuppressed([finding._replace(span=cause.span)], origin.text)
    finding = finding._replace(
        steps=tuple(_step(*each) for each in reported.report.steps),
        cause=Cause(origin.path, reported.cause.node.span[0], type(reported.event).__name__, cause.source_line),
        suppressed=Suppressed.ON_ANOTHER if is_silenced else None,
    )
    if reported.imported is None:
        return finding
    checked.reported = file = reported.imported.site.file
    there = _placed(reported.imported)._replace(cause=finding.cause)
    checked.reported = None
    # The edits count in the code that was lowered, which is another text where the file has magics.
    is_plain = file.text == checked.project.disk.text(file.path)
    return finding._replace(imported=(file.path, there if is_plain else there._replace(fix=None)))


def _placed(reported: Reported) -> Finding:
    rule, report, place = reported.rule, reported.report, _step(reported.site, "")
    fix = build(report.remedy) if report.remedy else None
    finding = Finding(place.span, rule.code, report.message, report.severity or rule.severity, place.source_line)
    return finding._replace(fix=fix, presumptions=report.presumptions)


def _unfollowed(site: Site) -> Finding:
    message = "the limit on following calls was reached here, so a fault that spans functions may be missed"
    return Finding(site.file.span(*site.node.span), UNFOLLOWED_CALL, message, Severity.WARNING)


def _note(file: ir.File, message: str) -> Finding:
    return Finding(file.span(0, 0), UNSEARCHED_FOLDER, message, Severity.WARNING)


def _pass(seen: coverage.Pass) -> Finding:
    code, message = FORWARD_PASS if seen.is_forward else TRAINING_STEP, seen.reason and f"{seen.name}: {seen.reason}"
    return Finding(seen.node.file.span(*seen.node.span), code, message, Severity.WARNING)


def _step(site: Site, note: str) -> Step:
    span = site.file.span(*site.node.span)
    return Step(None if site.is_checked else site.file.path, span, note, site.file.line_text(span.line))
