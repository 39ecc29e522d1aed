"""The abstract interpreter: one file's instructions in, events and facts out.

It interprets the file's top level, then each function and method on unknown arguments, and follows each call into
the project that the callee's summary does not answer.
"""

from torchdevlint.analysis import entry_points, evidence, installed
from torchdevlint.analysis.core import frames
from torchdevlint.analysis.core.context import Context, Services
from torchdevlint.analysis.project import excuses
from torchdevlint.domain.events import WholeFile
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.observations import Observations
from torchdevlint.domain.sites import Checked


def analyse(checked: Checked, observations: Observations | None = None) -> FileFacts:
    """With `observations`, which it fills, every function is run, and not only those that may hold a fault."""
    services, file = Services(checked, installed.HOOKS, observations), checked.file
    frame = frames.outer_frame(checked, services.scopes[file.path])
    context = Context(services, services.facts, frame, entry_points.mode_of(checked))
    entry_points.run_file(context)
    read = (scope.file for scope in services.scopes.values())
    context.facts.modules = [each for each in read if not checked.is_library(each)]
    checked.project.store_summaries()
    evidence.keep_supported(context.facts)
    excuses.apply(context.facts, checked.project)
    context.emit(WholeFile(context.site(file.body)))
    return context.facts
