"""The abstract interpreter: one file's instructions in, events and facts out.

It interprets the file's top level, then each function and method on unknown arguments, and follows calls into the
project within a budget of steps.
"""

from torchdevlint.analysis import entry_points, evidence, installed
from torchdevlint.analysis.core import frames
from torchdevlint.analysis.core.context import Context, Mode, Services
from torchdevlint.analysis.project import excuses, machines
from torchdevlint.domain.devices import DECLARED_DEFAULT, Why, unknown
from torchdevlint.domain.events import WholeFile
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.observations import Observations
from torchdevlint.domain.sites import Checked
from torchdevlint.semantics import cuda


def analyse(checked: Checked, observations: Observations | None = None) -> FileFacts:
    """With `observations`, which it fills, every function is run, and not only those that may hold a fault."""
    services, file = Services(checked, installed.HOOKS, observations), checked.file
    if checked.declared.default_device != "cpu" and not file.usage.calls_any(cuda.DEFAULT_DEVICE_SETTERS):
        mode = Mode(default_device=DECLARED_DEFAULT)
    else:
        is_changed = machines.sets_default_device(checked.project, file)
        mode = Mode(default_device=unknown(Why.DEFAULT_DEVICE) if is_changed else None)
    context = Context(services, services.facts, frames.outer_frame(checked, services.scopes[file.path]), mode)
    entry_points.run_file(context)
    context.facts.modules = [scope.file for scope in services.scopes.values()]
    evidence.keep_supported(context.facts)
    excuses.apply(context.facts, checked.project)
    context.emit(WholeFile(context.site(file.body)))
    return context.facts
