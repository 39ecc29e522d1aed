"""The language server: diagnostics on unsaved text, quick fixes and fix-all."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from torchdevlint import __version__
from torchdevlint.check import FixError, can_fix, fix, is_notebook
from torchdevlint.findings import Edit, Finding, Severity, Span, Step
from torchdevlint.runner.hosted import check_hosted
from torchdevlint.settings import SettingsFinder
from torchdevlint.source.text import LineTable, split_lines, without_surrogates

_NAME = "torchdevlint"
_FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{_NAME}"
_QUICK_FIX = types.CodeActionKind.QuickFix.value
_SEVERITIES = {Severity.ERROR: types.DiagnosticSeverity.Error, Severity.WARNING: types.DiagnosticSeverity.Warning}
_TYPING_PAUSE_SECONDS = 0.25
_BOM = "\ufeff"


class _Document:
    """One version of an open file, with its findings in the client's terms."""

    def __init__(self, server: LanguageServer, uri: str) -> None:
        self.uri = uri
        self.source = server.workspace.get_text_document(uri).source
        self._units = server.workspace.position_codec.client_num_units
        self._bom = _BOM if self.source.startswith(_BOM) else ""
        self._text = without_surrogates(self.source.removeprefix(_BOM))
        self._lines = LineTable(self._text)
        # A buffer that was never saved stands in the project's root.
        file = to_fs_path(uri) if uri.startswith("file:") else None
        self._path = Path(file or os.path.join(server.workspace.root_path or os.getcwd(), "untitled.py"))
        # Settings are read afresh each time, so that a change to them needs no restart.
        self._finder = SettingsFinder()
        # Positions in cells would mean nothing in a notebook that is open as JSON.
        self.findings = [] if is_notebook(self._path) else check_hosted(self._text, self._path, self._finder)

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        return types.Diagnostic(
            range=self._range(finding.span),
            message=finding.message,
            severity=_SEVERITIES[finding.severity],
            code=finding.code,
            source=_NAME,
            related_information=[
                types.DiagnosticRelatedInformation(self._location(step), step.note) for step in finding.steps
            ],
        )

    def quick_fixes(self, selection: types.Range) -> Iterator[types.CodeAction]:
        for finding in self.findings:
            on_selected_lines = (
                selection.start.line < finding.span.end_line and finding.span.line <= selection.end.line + 1
            )
            if finding.fix and on_selected_lines:
                yield types.CodeAction(
                    title=f"{finding.code}: {finding.fix.title}{'' if finding.fix.safe else ' (unsafe)'}",
                    kind=_QUICK_FIX,
                    diagnostics=[self.diagnostic(finding)],
                    is_preferred=finding.fix.safe,
                    edit=self._workspace_edit(finding.fix.edits),
                )

    def fix_all(self) -> Iterator[types.CodeAction]:
        if any(can_fix(finding, unsafe=False) for finding in self.findings):
            fixed = fix(self._text, self._path, self._finder.for_directory(self._path.parent), unsafe=False)
            edit = self._workspace_edit([_difference(self._text, fixed.text)])
            yield types.CodeAction(title=f"{_NAME}: apply all safe fixes", kind=_FIX_ALL, edit=edit)

    def _workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        position = self._lines.position
        changes = [
            types.TextEdit(self._range(Span(*position(edit.start), *position(edit.end))), edit.replacement)
            for edit in edits
        ]
        return types.WorkspaceEdit(changes={self.uri: changes})

    def _location(self, step: Step) -> types.Location:
        if step.path is None:
            return types.Location(self.uri, self._range(step.span))
        line, start, end_line, end = step.span
        text = step.source_line
        ends = (text[:start], text[:end] if end_line == line else text)
        span = types.Range(*(types.Position(line - 1, self._units(before)) for before in ends))
        return types.Location(from_fs_path(step.path) or self.uri, span)

    def _range(self, span: Span) -> types.Range:
        return types.Range(self._position(span.line, span.column), self._position(span.end_line, span.end_column))

    def _position(self, line: int, column: int) -> types.Position:
        # Not pygls's own conversion, which starts a new line at a form feed.
        before = (self._bom if line == 1 else "") + self._lines.line(line)[:column]
        return types.Position(line - 1, self._units(before))


def _difference(old: str, new: str) -> Edit:
    """One edit of whole lines that leaves out the unchanged start and end, so that the cursor stays there."""
    old_lines, new_lines = split_lines(old), split_lines(new)
    shorter = min(len(old_lines), len(new_lines))
    head = next((index for index in range(shorter) if old_lines[index] != new_lines[index]), shorter)
    tail = next((index for index in range(shorter - head) if old_lines[~index] != new_lines[~index]), shorter - head)
    start, kept = sum(map(len, old_lines[:head])), sum(map(len, old_lines[len(old_lines) - tail :]))
    return Edit(start, len(old) - kept, new[start : len(new) - kept])


class _Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls applies partial changes by its own idea of a line.
        super().__init__(_NAME, __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self._checked: dict[str, _Document] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}

    def document(self, uri: str) -> _Document:
        known = self._checked.get(uri)
        if known is None or known.source != self.workspace.get_text_document(uri).source:
            known = self._checked[uri] = _Document(self, uri)
        return known

    def publish(self, uri: str) -> None:
        document = self.document(uri)
        diagnostics = [document.diagnostic(finding) for finding in document.findings]
        version = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    def publish_after_pause(self, uri: str) -> None:
        self.forget(uri)
        self._timers[uri] = asyncio.get_running_loop().call_later(_TYPING_PAUSE_SECONDS, self.publish, uri)

    def forget(self, uri: str) -> None:
        self._checked.pop(uri, None)
        if timer := self._timers.pop(uri, None):
            timer.cancel()


def serve() -> None:
    server = _Server()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.publish(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.publish_after_pause(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        # Imports are read from disk, so saving one file can change the findings of the others.
        for document in server.workspace.text_documents.values():
            server.publish_after_pause(document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.forget(params.text_document.uri)
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_QUICK_FIX, _FIX_ALL]))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        document = server.document(params.text_document.uri)
        only = [getattr(kind, "value", kind) for kind in params.context.only or ()]

        def is_wanted(kind: str) -> bool:
            return not only or any(f"{kind}.".startswith(f"{asked}.") for asked in only)

        actions = list(document.quick_fixes(params.range)) if is_wanted(_QUICK_FIX) else []
        # Fix-all analyses the file again, and editors ask for actions whenever the cursor moves.
        is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        if is_wanted(_FIX_ALL) and (only or actions or not is_automatic):
            try:
                actions += document.fix_all()
            except FixError as error:
                server.window_log_message(types.LogMessageParams(types.MessageType.Error, f"{document.uri}: {error}"))
        return actions

    server.start_io()
