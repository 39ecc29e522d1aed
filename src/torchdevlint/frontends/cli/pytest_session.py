"""A pytest session on the pretend GPU. A fault raises torch's error there, since a test may expect it."""

import functools
import io
import os
import sys
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from torchdevlint.findings import Severity
from torchdevlint.frontends.cli.formats import render
from torchdevlint.runner.observed import Reporter
from torchdevlint.runtime.joining import join
from torchdevlint.runtime.trial import endings, journal
from torchdevlint.runtime.trial.journal import Topic
from torchdevlint.runtime.trial.patching import after_import, replace
from torchdevlint.runtime.trial.plan import Plan
from torchdevlint.settings import SettingsError, SettingsFinder

_TITLE = "torchdevlint"


def _hide_our_frames(_: object) -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith(("torchdevlint.runtime.pretend.", "torchdevlint.runtime.trial.")):
            replace(module, __tracebackhide__=True)


def _code(fault: journal.Fault) -> str | None:
    return fault.finding.code if fault.finding else None


class PretendGpu:
    def __init__(self, config: pytest.Config) -> None:
        options, folder = config.known_args_namespace, tempfile.TemporaryDirectory(prefix="tdl-")
        if options.pretend_gpus is not None and options.pretend_gpus < 1:
            raise pytest.UsageError("--pretend-gpus must be a whole number from 1 up")
        config.add_cleanup(folder.cleanup)
        self._config, self._reader = config, journal.Reader(folder.name)
        self._plan = Plan(folder.name, gpus=options.pretend_gpus, fail_fast=True)
        settings_for = SettingsFinder().for_directory
        try:
            settings_for(Path.cwd())
        except SettingsError as error:
            raise pytest.UsageError(str(error)) from None
        self._reporter = Reporter(settings_for)
        self._warnings: dict[str, None] = {}
        os.environ.pop("CUDA_VISIBLE_DEVICES", None)  # it speaks of the real machine
        join(self._plan)
        after_import("torch", _hide_our_frames)
        if options.pretend_gpu == "all":
            after_import("torch", self._place_own_tensors)

    def _place_own_tensors(self, _: object) -> None:
        from torchdevlint.runtime.pretend import own_tensors

        patterns = ["conftest.py", *self._config.getini("python_files")]
        own_tensors.install(functools.cache(lambda file: any(Path(file).match(each) for each in patterns)))

    def pytest_collection_finish(self) -> None:
        os.environ.update(self._plan.environment(os.environ))  # for the processes that tests start

    def pytest_runtest_logstart(self) -> None:
        if faults := sys.modules.get("torchdevlint.runtime.pretend.faults"):
            faults.forget()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
        report = yield
        entries = self._reader.news()
        if report.failed and call.excinfo:
            if reason := endings.refusal_behind(call.excinfo.value):
                report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1] or 0, reason)
                return report
            entries += filter(None, [endings.fault_behind(call.excinfo.value)])
        # An error that the test caught is one that it expected.
        faults = [fault for fault in journal.faults_in(entries) if report.failed or not fault.raises]
        # The graphs that a test itself keeps go when it ends.
        faults = [each for each in faults if each.path != str(item.path) or _code(each) != "TDL501"]
        text, has_errors = self._rendered(faults) if faults and not report.skipped else ("", False)
        if text and report.failed:
            report.sections.append((_TITLE, text))
        elif has_errors:
            report.outcome, report.longrepr = "failed", text
        elif text:
            report.user_properties.append((_TITLE, text))
        unchecked = journal.remarks_in(entries, Topic.UNCHECKED)
        report.user_properties += [(_TITLE, f"{each.text} ran unchecked\n") for each in unchecked]
        return report

    def _rendered(self, faults: list[journal.Fault]) -> tuple[str, bool]:
        reports = self._reporter.reports_of(faults)
        has_errors = any(each.severity is Severity.ERROR for report in reports for each in report.findings)
        return render(reports, "full", io.StringIO(), statistics=False), has_errors

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._warnings.update(dict.fromkeys(str(text) for name, text in report.user_properties if name == _TITLE))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._warnings:
            terminalreporter.section(_TITLE)
            terminalreporter.write("".join(self._warnings))
