"""What is open, and when it is checked."""

from __future__ import annotations

import asyncio
import copy
import os
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from torchdevlint import __version__
from torchdevlint.findings import SKIPPED_CELL, UNREADABLE
from torchdevlint.frontends.lsp.buffers import Buffer
from torchdevlint.frontends.lsp.documents import NAME, Document
from torchdevlint.runner import projects

_UNPARSED = (UNREADABLE, SKIPPED_CELL)
_TYPING_PAUSE_SECONDS = 0.25
# Not every client watches files, and none knows which ones a result relied on.
_DISK_POLL_SECONDS = 1.5


class Server(LanguageServer):
    def __init__(self) -> None:
        python_cells = types.NotebookDocumentFilterWithCells(cells=[types.NotebookCellLanguage("python")])
        super().__init__(NAME, __version__, notebook_document_sync=types.NotebookDocumentSyncOptions([python_cells]))
        self._buffers: dict[str, Buffer] = {}
        self._checked: dict[str, Document] = {}  # by the URI of the file or notebook, as are the timers
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._last_parsed: dict[str, tuple[Buffer, list[types.Diagnostic]]] = {}

    def open(self, item: types.TextDocumentItem) -> None:
        units = self.workspace.position_codec.client_num_units
        projects.forget()
        self._buffers[item.uri] = Buffer(item.uri, item.text, item.version, units, item.language_id)

    def edit(
        self, item: types.VersionedTextDocumentIdentifier, changes: Iterable[types.TextDocumentContentChangeEvent]
    ) -> None:
        for change in changes:
            self._buffers[item.uri] = self._buffer(item.uri).changed(change, item.version)

    def close(self, uri: str) -> None:
        self._buffers.pop(uri, None)
        self._last_parsed.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def document(self, uri: str) -> Document:
        """The one that this file, notebook or cell belongs to."""
        notebook = self.workspace.get_notebook_document(notebook_uri=uri) or self.workspace.get_notebook_document(
            cell_uri=uri
        )
        buffers: dict[int | None, Buffer]
        if notebook:
            uri, cells = notebook.uri, enumerate(notebook.cells, 1)
            found = {
                number: self._buffers.get(cell.document)
                for number, cell in cells
                if cell.kind == types.NotebookCellKind.Code
            }
            buffers = {number: buffer for number, buffer in found.items() if buffer and buffer.language == "python"}
        else:
            buffers = {None: self._buffer(uri)}
        if uri not in self._checked or self._checked[uri].buffers != buffers:
            # A buffer that was never saved stands in the project's root.
            file = to_fs_path(uri) if uri.startswith("file:") else None
            path = Path(file or os.path.join(self.workspace.root_path or os.getcwd(), "untitled.py"))
            self._checked[uri] = Document(path.with_suffix(".ipynb") if notebook else path, buffers)
        return self._checked[uri]

    def publish(self, uri: str) -> None:
        document = self.document(uri)
        is_broken = any(finding.code in _UNPARSED for finding in document.findings)
        for buffer in document.buffers.values():
            diagnostics = [document.diagnostic(finding) for finding in document.findings_of(buffer.uri)]
            if is_broken and buffer.uri in self._last_parsed:
                diagnostics = [each for each in diagnostics if each.code in _UNPARSED] + self._kept(buffer)
            elif not is_broken:
                self._last_parsed[buffer.uri] = buffer, diagnostics
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
            )

    def publish_after_pause(self, uri: str) -> None:
        self.forget(uri)
        self._timers[uri] = asyncio.get_running_loop().call_later(_TYPING_PAUSE_SECONDS, self.publish, uri)

    def check_all_again(self) -> None:
        """Imports are read from disk, so a change to one file can change the findings of the others."""
        projects.forget()
        for uri in list(self._checked):
            self.publish_after_pause(uri)

    def watch_disk(self) -> None:
        asyncio.get_running_loop().call_later(_DISK_POLL_SECONDS, self.watch_disk)
        if any(document.is_stale for document in self._checked.values()):
            self.check_all_again()

    def forget(self, uri: str) -> None:
        self._checked.pop(uri, None)
        if timer := self._timers.pop(uri, None):
            timer.cancel()

    def _buffer(self, uri: str) -> Buffer:
        return self._buffers.get(uri) or Buffer(uri, "", None, self.workspace.position_codec.client_num_units)

    def _kept(self, buffer: Buffer) -> list[types.Diagnostic]:
        """The findings of the last text that parsed, each on the line to which its code has since moved."""
        earlier, diagnostics = self._last_parsed[buffer.uri]
        lines = buffer.lines_since(earlier)
        kept = [copy.deepcopy(each) for each in diagnostics if each.range.start.line in lines]
        for each in kept:
            shift = lines[each.range.start.line] - each.range.start.line
            each.range.start.line += shift
            each.range.end.line += shift
        return kept
