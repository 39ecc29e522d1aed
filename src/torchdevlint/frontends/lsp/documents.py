"""One version of an open file or notebook, with what is known of it in the client's terms."""

import contextlib
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path

from torchdevlint.checking.show import Shown, devices_in
from torchdevlint.findings import NOTES, SKIPPED_CELL, Finding, Severity, Step
from torchdevlint.frontends.lsp.buffers import Buffer
from torchdevlint.linker import Project
from torchdevlint.runner.hosted import check_hosted, hosted_project
from torchdevlint.settings import Settings, SettingsError, SettingsFinder
from torchdevlint.source.notebook import is_notebook

NAME = "torchdevlint"
_SEVERITIES = {Severity.ERROR: types.DiagnosticSeverity.Error, Severity.WARNING: types.DiagnosticSeverity.Warning}
_NOTE_SEVERITIES = dict.fromkeys(NOTES, types.DiagnosticSeverity.Hint) | {
    SKIPPED_CELL: types.DiagnosticSeverity.Information
}


class Document:
    def __init__(self, path: Path, buffers: Mapping[int | None, Buffer], *, is_draft: bool = False) -> None:
        """`buffers` has a notebook's code cells by their numbers, or a file's one text under None.

        A draft lacks what the file's callers find in it, since that means analysing each of them again.
        """
        self.path, self.buffers, self.is_draft = path, buffers, is_draft
        self.text = buffers[None].text if None in buffers else _notebook_json(buffers)
        # Settings are read afresh each time, so that a change to them needs no restart.
        finder = SettingsFinder()
        self.settings: Settings | None = None
        with contextlib.suppress(SettingsError):
            self.settings = finder.for_directory(path.parent)
        self.project = hosted_project(self.settings or Settings(), path)
        # Positions in cells would mean nothing in a notebook that is open as JSON.
        self._is_json = is_notebook(path) and None in buffers
        with self.project.disk.recording(passes_on=False) as self._relied_on:
            own = self.findings = [] if self._is_json else check_hosted(self.text, path, finder, asks_callers=False)
            if not (is_draft or self._is_json):
                self.findings = check_hosted(self.text, path, finder)
            self.owes_to_callers = self.findings != own
            for folder in path.parents:
                self.project.disk.text(str(folder / "pyproject.toml"))

    @property
    def is_stale(self) -> bool:
        """Only the files that were read are looked at, since this is asked every few seconds."""
        read = self._relied_on.items()
        others = {asked: seen for asked, seen in read if asked[0] in ("text", "exists") and asked[1] != str(self.path)}
        return not Project().is_as_in(others)

    def findings_of(self, uri: str) -> list[Finding]:
        return [finding for finding in self.findings if self.buffer_of(finding.cell).uri == uri]

    def buffer_of(self, cell: int | None) -> Buffer:
        """What concerns a whole notebook stands in its first cell."""
        return self.buffers.get(cell) or next(iter(self.buffers.values()))

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        return types.Diagnostic(
            range=self.buffer_of(finding.cell).range(finding.span),
            message=finding.message,
            severity=_NOTE_SEVERITIES.get(finding.code) or _SEVERITIES[finding.severity],
            code=finding.code,
            source=NAME,
            related_information=[
                types.DiagnosticRelatedInformation(self._location(step), step.note) for step in finding.steps
            ],
        )

    def devices_of(self, uri: str) -> list[tuple[Shown, types.Range]]:
        """Within a line, the shorter name comes first."""
        placed = ((shown, self.buffer_of(shown.cell)) for shown in self._devices)
        return [(shown, buffer.range(shown.span)) for shown, buffer in placed if buffer.uri == uri]

    @cached_property
    def _devices(self) -> list[Shown]:
        if self.settings is None or self._is_json or self.settings.excludes(self.path):
            return []
        return devices_in(self.text, self.path, self.settings, self.project)[0]

    def _location(self, step: Step) -> types.Location:
        buffer = self.buffer_of(step.cell)
        if step.path is None:
            return types.Location(buffer.uri, buffer.range(step.span))
        line, start, end_line, end = step.span
        text = step.source_line
        ends = (text[:start], text[:end] if end_line == line else text)
        span = types.Range(*(types.Position(line - 1, buffer.units(before)) for before in ends))
        return types.Location(from_fs_path(step.path) or buffer.uri, span)


def _notebook_json(buffers: Mapping[int | None, Buffer]) -> str:
    numbers = range(1, max(filter(None, buffers), default=0) + 1)
    cells = [
        {"cell_type": "code", "source": buffers[each].text} if each in buffers else {"cell_type": "raw"}
        for each in numbers
    ]
    return json.dumps({"cells": cells})
