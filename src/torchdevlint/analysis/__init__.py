"""The flow-sensitive LibCST visitor: one file in, events and facts out.

It interprets the file's top level, then each function and method on unknown arguments, and follows calls into the
project within a budget of steps.
"""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import entry_points, evidence, installed
from torchdevlint.analysis.core import frames
from torchdevlint.analysis.core.context import Context, Mode, Services
from torchdevlint.analysis.core.scopes import ModuleScope
from torchdevlint.domain.devices import DECLARED_DEFAULT, Why, unknown
from torchdevlint.domain.events import WholeFile
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.observations import Observations
from torchdevlint.domain.sites import Checked, Site
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import cuda
from torchdevlint.source.outline import Fragment, SourceFile
from torchdevlint.linker import Project


def analyse(
    checked: Checked, project: Project, importer: SourceFile | None = None, observations: Observations | None = None
) -> tuple[FileFacts, list[UnreadableSourceError]]:
    """What was seen in the file, and the statements that could not be parsed.

    `importer` is a file under check that asks about this one. Its text may differ from what is on disk. With
    `observations`, which it fills, every function is run, and not only those that may hold a fault.
    """
    services, file = Services(checked, project, installed.MODELS, observations), checked.file
    if importer:
        services.scopes[importer.path] = ModuleScope(importer)
    file.pieces  # noqa: B018  (raises if the file cannot be read)
    if file.index.calls_any(cuda.DEFAULT_DEVICE_SETTERS):
        mode = Mode(default_device=unknown(Why.DEFAULT_DEVICE))
    else:
        mode = Mode(default_device=None if checked.declared.default_device == "cpu" else DECLARED_DEFAULT)
    context = Context(
        services, services.facts, frames.outer_frame(checked, services.scopes[file.path], Fragment(file, 0, 0)), mode
    )
    entry_points.run_file(context)
    context.facts.modules = [scope.file for scope in services.scopes.values()]
    evidence.keep_supported(context.facts)
    context.emit(WholeFile(Site(cst.Module([]), Fragment(file, 0, 0), context.frame.activation)))
    return context.facts, services.unreadable
