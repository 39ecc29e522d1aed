"""The work on one file, which may run in another process. Nothing here writes to the file."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from torchdevlint.checking.check import Fixed, FixError, can_fix, check, fix, project_for, settle
from torchdevlint.findings import NOTES, UNREADABLE, Finding, UnreadableSourceError
from torchdevlint.runner.baseline import Accepted, new_findings
from torchdevlint.runner.cache import Cache, Entry
from torchdevlint.settings.discovery import Target
from torchdevlint.runner.files import WriteError, decode, read_bytes
from torchdevlint.runner.sieve import Sieve
from torchdevlint.source.encoding import DecodedSource

if TYPE_CHECKING:
    from torchdevlint.porting.survey import Survey


class Fixing(Enum):
    NONE = "none"
    SAFE = "safe"
    UNSAFE = "unsafe"

    def applies_to(self, findings: Sequence[Finding]) -> bool:
        return self is not Fixing.NONE and any(can_fix(each, unsafe=self is Fixing.UNSAFE) for each in findings)


class Porting(NamedTuple):
    survey: Survey
    module: str | None  # the name under which the file can import the shared chooser
    tests_device: bool  # as a file of settings may, though it holds no tensors


class Job(NamedTuple):
    target: Target
    fixing: Fixing = Fixing.NONE
    accepted: Sequence[Accepted] = ()
    cache: Cache | None = None
    data: bytes | None = None  # in place of the file's content
    porting: Porting | None = None  # port the file, and do not check it


class Report(NamedTuple):
    path: Path
    findings: Sequence[Finding] = ()
    text: str = ""  # what the findings' edits refer to; empty if there is no edit
    dependencies: Mapping[str, str] = {}
    error: str | None = None  # why the file was not checked or not fixed
    repair: Repair | None = None
    notes: Sequence[Finding] = ()
    failures: Sequence[str] = ()  # of single edits, which the others were made without


class Repair(NamedTuple):
    old: bytes | None  # None for a new file
    new: bytes
    fixes: int
    report: Report  # of the new content
    helpers: Sequence[str] = ()  # what the new content imports from the shared chooser


def without_analysis(job: Job, is_current: Callable[[Mapping[str, str]], bool], sieve: Sieve) -> Report | int:
    """The report if it can be had cheaply, or else the size of the work."""
    path, settings = job.target
    try:
        data = content(job)
        entry = job.cache.load(job.target, data) if job.cache else None
        if entry is None:
            is_kept = (job.porting and job.porting.tests_device) or sieve.keeps(decode(data, path).text, path, settings)
            return len(data) if is_kept else Report(path)
    except UnreadableSourceError as error:
        return _unreadable(job, error)
    if not is_current(entry.dependencies):
        return len(data)
    report = _report(job, entry, decode(data, path).text if entry.findings else "")
    return len(data) if job.fixing.applies_to(report.findings) else report


def analyse(job: Job) -> Report:
    path, settings = job.target
    try:
        source = decode(content(job), path)
    except UnreadableSourceError as error:
        return _unreadable(job, error)

    report = Report(path)
    try:
        if job.porting:
            return _ported(job, source, job.porting)
        entry = Entry(check(source.text, path, settings, with_notes=True), _dependencies(job))
        if job.cache:
            job.cache.store(job.target, source.data, entry)
        report = _report(job, entry, source.text)
        return _with_repair(job, source, report) if job.fixing.applies_to(report.findings) else report
    except FixError as error:
        return report._replace(error=f"not {'ported' if job.porting else 'fixed'}: {error}")
    except Exception as error:
        return report._replace(error=describe_crash(error))


def describe_crash(error: BaseException) -> str:
    import traceback

    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = "/".join(Path(frame.filename).parts[-2:])
    return f"internal error, please report it: {type(error).__name__}: {error} ({place}, line {frame.lineno})"


def repair_of(report: Report, *, unsafe: bool) -> Repair | None:
    """With the fixes of just these findings, if the file still holds the text that they were found in."""
    findings = [list(report.findings)]
    fixed = settle(report.text, report.path, lambda _: findings.pop() if findings else [], unsafe=unsafe)
    if not fixed.rounds:
        return None
    try:
        source = decode(read_bytes(report.path), report.path)
        if source.text != report.text:
            raise WriteError("it changed on disk since it was read")
        return Repair(source.data, source.edited(fixed.rounds[0]).data, len(fixed.fixed), report)
    except (UnicodeError, UnreadableSourceError) as error:
        raise WriteError(str(error)) from None


def _with_repair(job: Job, source: DecodedSource, report: Report) -> Report:
    path, settings = job.target
    narrow = partial(new_findings, accepted=job.accepted)
    fixed = fix(source.text, path, settings, unsafe=job.fixing is Fixing.UNSAFE, narrow=narrow)
    repair = _repair(job, source, fixed, report.notes) if fixed.rounds else None
    return report._replace(repair=repair, failures=fixed.failures)


def _ported(job: Job, source: DecodedSource, porting: Porting) -> Report:
    from torchdevlint.checking.port import port

    path, settings = job.target
    result, helpers = port(source.text, path, settings, porting.survey, porting.module)
    if not result.rounds:
        return Report(path, result.findings, failures=result.failures)
    return Report(path, repair=_repair(job, source, result)._replace(helpers=helpers), failures=result.failures)


def _repair(job: Job, source: DecodedSource, fixed: Fixed, notes: Sequence[Finding] = ()) -> Repair:
    repaired = source
    try:
        for edits in fixed.rounds:
            repaired = repaired.edited(edits)
    except UnicodeError as error:
        raise FixError(f"the result cannot be saved as {source.encoding}: {error}") from None
    after = Report(
        job.target.path, fixed.findings, fixed.text, _dependencies(job), notes=notes, failures=fixed.failures
    )
    return Repair(source.data, repaired.data, len(fixed.fixed), after)


def content(job: Job) -> bytes:
    return read_bytes(job.target.path) if job.data is None else job.data


def _dependencies(job: Job) -> dict[str, str]:
    return dict(project_for(job.target.settings.source_roots).dependencies)


def _report(job: Job, entry: Entry, text: str) -> Report:
    findings = new_findings([each for each in entry.findings if each.code not in NOTES], job.accepted)
    notes = [each for each in entry.findings if each.code in NOTES]
    text = text if any(each.fix for each in findings) else ""
    return Report(job.target.path, findings, text, entry.dependencies, notes=notes)


def _unreadable(job: Job, error: UnreadableSourceError) -> Report:
    path, settings = job.target
    return _report(job, Entry([error.finding()] if UNREADABLE in settings.codes_for(path) else [], {}), "")
