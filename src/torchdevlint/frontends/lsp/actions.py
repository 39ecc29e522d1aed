"""Fixes as code actions."""

from collections.abc import Callable, Iterator

from lsprotocol import types

from torchdevlint.checking.check import fix
from torchdevlint.checking.settling import can_fix
from torchdevlint.frontends.lsp.documents import NAME, Document
from torchdevlint.source.notebook import code_cells
from torchdevlint.source.text import apply_edits

FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.{NAME}"
QUICK_FIX = types.CodeActionKind.QuickFix.value


def quick_fixes(document: Document, uri: str, selection: types.Range) -> Iterator[types.CodeAction]:
    for finding in document.findings_of(uri):
        is_selected = selection.start.line < finding.span.end_line and finding.span.line <= selection.end.line + 1
        if finding.fix is None or not is_selected:
            continue
        if buffer := document.buffers.get(None):
            edit = types.WorkspaceEdit(changes={uri: [buffer.text_edit(each) for each in finding.fix.edits]})
        else:
            edit = _edit_into(document, apply_edits(document.text, finding.fix.edits))
        yield types.CodeAction(
            title=f"{finding.code}: {finding.fix.title}{'' if finding.fix.safe else ' (unsafe)'}",
            kind=QUICK_FIX,
            diagnostics=[document.diagnostic(finding)],
            is_preferred=finding.fix.safe,
            edit=edit,
        )


def fix_all(document: Document, log: Callable[[str], None]) -> Iterator[types.CodeAction]:
    if document.settings and any(can_fix(finding, unsafe=False) for finding in document.findings):
        fixed = fix(document.text, document.path, document.settings, unsafe=False, project=document.project)
        for failure in fixed.failures:
            log(f"{document.path}: {failure}")
        yield types.CodeAction(
            title=f"{NAME}: apply all safe fixes", kind=FIX_ALL, edit=_edit_into(document, fixed.text)
        )


def _edit_into(document: Document, text: str) -> types.WorkspaceEdit:
    parts = [(None, text)] if None in document.buffers else code_cells(text)
    pairs = ((document.buffers[cell], new) for cell, new in parts)
    return types.WorkspaceEdit(
        changes={buffer.uri: [buffer.edit_into(new)] for buffer, new in pairs if new != buffer.text}
    )
