"""A port of many files: survey them all, port each, and write the shared choosers before their importers."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from torchdevlint.checking.documents import findings_in, is_notebook
from torchdevlint.findings import Finding, UnreadableSourceError
from torchdevlint.porting import chooser
from torchdevlint.porting.survey import Survey, readable_statements, survey_of
from torchdevlint.runner import config_files
from torchdevlint.settings.discovery import Target
from torchdevlint.runner.files import decode, read_bytes
from torchdevlint.runner.import_roots import Home, homes_for
from torchdevlint.runner.job import Job, Porting, Repair, Report, content
from torchdevlint.runner.run import Tracker, check_files, write_repair
from torchdevlint.source.outline import SourceFile


def plan_port(jobs: Sequence[Job], folders: Sequence[Path], workers: int, track: Tracker) -> list[Report]:
    """A report for each job, after one for each shared chooser that is new or gains a helper."""
    sources = {job.target: _statements(job) for job in jobs}
    survey = survey_of(statement for body in sources.values() for statement in body)
    survey.files = {name for target in sources for name in (target.path.stem, *target.path.parts[-3:-1])}
    # Notebooks travel alone.
    homes = homes_for({target: body for target, body in sources.items() if not is_notebook(target.path)}, folders)
    existing = {home: _existing(home) for home in set(homes.values())}
    homes = {path: home for path, home in homes.items() if chooser.module_text((), existing[home], survey) is not None}

    def porting(target: Target) -> Porting:
        module = homes[target.path].module if target.path in homes else None
        return Porting(survey, module, any(_tests_device(each, survey) for each in sources[target]))

    reports = check_files([job._replace(cache=None, porting=porting(job.target)) for job in jobs], workers, track)
    return [*_choosers(reports, homes, existing, survey), *reports, *config_files.listed_in(folders, list(sources))]


def write_port(reports: Sequence[Report]) -> list[Report]:
    """The reports of the new contents, each with the repair that was written."""
    done: list[Report] = []
    unwritten = None
    for report in reports:
        if unwritten and report.repair and report.repair.helpers:
            done.append(Report(report.path, error=f"not ported: it needs {unwritten.name}, which was not written"))
            continue
        written = write_repair(report, "ported")
        done.append(written if written.error else written._replace(repair=report.repair))
        if written.error and report.repair and report.path.stem == chooser.MODULE:
            unwritten = report.path
    return done


def _tests_device(statement: ast.stmt, survey: Survey) -> bool:
    return any(
        getattr(node, "value", None) == "cpu"
        or getattr(node, "attr", getattr(node, "id", "")) in survey.habits.gpu_flags
        for node in ast.walk(statement)
    )


def _statements(job: Job) -> list[ast.stmt]:
    """None of a file that cannot be read, which its own port reports."""
    found: list[str] = []

    def keep(python: str, cells: object) -> list[Finding]:
        found.append(python)
        return []

    with contextlib.suppress(UnreadableSourceError, ValueError, RecursionError):
        text = decode(content(job), job.target.path).text
        findings_in(text, job.target.path, keep)
        python = found[0] if found else "" if is_notebook(job.target.path) else text
        return readable_statements(python)
    return []


def _existing(home: Home) -> SourceFile | None:
    """Whatever else has the chooser's name reads as an empty file, which is not ours."""
    if not home.path.exists() and not home.path.with_suffix("").exists():
        return None
    with contextlib.suppress(UnreadableSourceError):
        file = SourceFile(str(home.path), decode(read_bytes(home.path), home.path).text)
        return file if file.pieces else SourceFile(file.path, "")
    return SourceFile(str(home.path), "")


def _choosers(
    reports: Sequence[Report], homes: Mapping[Path, Home], existing: Mapping[Home, SourceFile | None], survey: Survey
) -> Iterator[Report]:
    wanted = {report.path: report.repair.helpers for report in reports if report.repair and report.repair.helpers}
    # All get the same helpers, since with several folders on the path any one of them may answer an import.
    helpers = {helper for found in wanted.values() for helper in found}
    for path, home in sorted({homes[user].path: homes[user] for user in wanted}.items()):
        file = existing[home]
        old, text = read_bytes(path) if file else None, chooser.module_text(helpers, file, survey) or ""
        new = (old or b"") + text.removeprefix(file.text if file else "").encode()
        if new != old:
            yield Report(path, repair=Repair(old, new, 0, Report(path)))
