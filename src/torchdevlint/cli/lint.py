"""The main command: check or fix the given paths and say what came of it."""

from __future__ import annotations

import functools
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TextIO

from torchdevlint.check import can_fix
from torchdevlint.cli.formats import render
from torchdevlint.cli.terminal import ExitStatus, complain, counted, say, shown_path, track, write
from torchdevlint.runner.baseline import BaselineError, read_baseline, write_baseline
from torchdevlint.runner.cache import Cache
from torchdevlint.runner.discovery import Target, discover, is_excluded
from torchdevlint.runner.job import Fixing, Job, Report
from torchdevlint.runner.run import check_files, fix_files
from torchdevlint.settings import (
    Settings,
    SettingsError,
    SettingsFinder,
    checked_patterns,
    checked_selectors,
    load_settings,
)


def lint(arguments: Namespace) -> ExitStatus:
    try:
        reports, has_findings = _run(arguments)
    except (SettingsError, BaselineError) as error:
        complain(str(error))
        return ExitStatus.ERROR
    failed = [report for report in reports if report.error]
    for report in failed:
        complain(f"{shown_path(report.path)}: {report.error}")
    return ExitStatus.ERROR if failed else ExitStatus.FINDINGS if has_findings else ExitStatus.CLEAN


def _run(arguments: Namespace) -> tuple[list[Report], bool]:
    settings_for = _settings_source(arguments)
    data = sys.stdin.buffer.read() if arguments.stdin else None
    jobs = _jobs(arguments, settings_for, data)

    if arguments.write_baseline:
        reports = check_files(jobs, arguments.jobs, track)
        findings = {report.path: report.findings for report in reports if not report.error}
        write_baseline(arguments.write_baseline, findings)
        say(f"Recorded {counted(sum(map(len, findings.values())), 'finding')} in {arguments.write_baseline}.")
        return reports, False
    if arguments.diff:
        reports = check_files(jobs, arguments.jobs, track)
        _show_diff(reports)
        return reports, any(report.repair for report in reports)

    stream, fixes = sys.stdout, 0
    if arguments.fix and data is None:
        reports, fixes = fix_files(jobs, arguments.jobs, track)
    else:
        reports = check_files(jobs, arguments.jobs, track)
    if arguments.fix and data is not None:
        # An editor replaces its buffer with our output, so the source comes back even if nothing was fixed.
        if reports and (repair := reports[0].repair):
            data, reports, fixes = repair.new, [repair.report], repair.fixes
        write(sys.stdout, data)
        stream = sys.stderr
    _show_findings(reports, fixes, arguments, stream)
    return reports, any(report.findings for report in reports)


def _settings_source(arguments: Namespace) -> Callable[[Path], Settings]:
    select = arguments.select and checked_selectors(arguments.select, "--select")
    extend_select = checked_selectors(arguments.extend_select, "--extend-select")
    ignore = checked_selectors(arguments.ignore, "--ignore")
    exclude = checked_patterns(arguments.exclude, Path.cwd(), "--exclude")
    given = load_settings(arguments.config, Path.cwd()) if arguments.config else None
    finder = SettingsFinder()

    @functools.cache
    def settings_for(directory: Path) -> Settings:
        settings = Settings() if arguments.isolated else given or finder.for_directory(directory)
        return settings.overridden(select, extend_select, ignore)._replace(exclude=(*settings.exclude, exclude))

    return settings_for


def _jobs(arguments: Namespace, settings_for: Callable[[Path], Settings], stdin: bytes | None) -> list[Job]:
    accepted = read_baseline(arguments.baseline) if arguments.baseline else {}
    fixing = Fixing.NONE
    if arguments.fix or arguments.diff:
        fixing = Fixing.UNSAFE if arguments.unsafe_fixes else Fixing.SAFE

    if stdin is None:
        targets = discover(arguments.paths, settings_for, force_exclude=arguments.force_exclude)
    else:
        path = Path(os.path.abspath(arguments.stdin_filename or "stdin"))
        settings = settings_for(path.parent)
        targets = [] if arguments.force_exclude and is_excluded(path, settings) else [Target(path, settings)]
    cache = Cache(_cache_directory()) if stdin is None and not arguments.no_cache else None
    return [Job(target, fixing, accepted.get(target.path, ()), cache, stdin) for target in targets]


def _cache_directory() -> Path:
    if chosen := os.environ.get("TORCHDEVLINT_CACHE_DIR"):
        return Path(os.path.abspath(chosen))
    here = Path.cwd()
    marks = ("pyproject.toml", ".git")
    roots = (folder for folder in (here, *here.parents) if any(os.path.exists(folder / mark) for mark in marks))
    return next(roots, here) / ".torchdevlint_cache"


def _show_diff(reports: Sequence[Report]) -> None:
    from torchdevlint.cli.diff import write_diff

    repairs = {report.path: report.repair for report in reports if report.repair}
    for path, repair in repairs.items():
        write_diff(shown_path(path), repair.old, repair.new)
    fixes = sum(repair.fixes for repair in repairs.values())
    left = sum(len((report.repair.report if report.repair else report).findings) for report in reports)
    change = f"{counted(fixes, 'fix', 'fixes')} in {counted(len(repairs), 'file')}"
    say(f"Would apply {change}, leaving {counted(left, 'finding')}.")


def _show_findings(reports: Sequence[Report], fixes: int, arguments: Namespace, stream: TextIO) -> None:
    write(stream, render(reports, arguments.output_format, stream, statistics=arguments.statistics))
    if not reports:
        say("No Python files or notebooks to check.")
        return
    findings = [finding for report in reports for finding in report.findings]
    sentences = [f"Applied {counted(fixes, 'fix', 'fixes')}."] if fixes else []
    amount = counted(len(findings), "finding") if findings else "No findings"
    checked = sum(1 for report in reports if report.findings or not report.error)
    sentences.append(f"{amount}{' left' if fixes else ''} in {counted(checked, 'file')} checked.")

    safe = sum(can_fix(finding, unsafe=False) for finding in findings)
    unsafe = sum(can_fix(finding, unsafe=True) for finding in findings) - safe
    hints = []
    if safe and not arguments.fix:
        hints.append(f"--fix repairs {safe}")
    if unsafe and not (arguments.fix and arguments.unsafe_fixes):
        hints.append(f"--fix --unsafe-fixes repairs {unsafe}{' more' if hints else ''}")
    say(" ".join(sentences) + (f" {'; '.join(hints)}." if hints else ""))
