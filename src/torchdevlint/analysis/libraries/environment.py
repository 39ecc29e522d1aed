"""What a program is told from outside: environment variables and command-line options."""

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, frames
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ProjectModule, forced
from torchdevlint.analysis.core.models import FUNCTIONS, Indices
from torchdevlint.analysis.core.scopes import ModuleScope
from torchdevlint.analysis.interpreter import imports, subscripts
from torchdevlint.analysis.tensors import gpu_state
from torchdevlint.domain.events import LateVisibility
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.tensors import GlobalRank
from torchdevlint.domain.values import NONE, Argument, Call, Const, External, Opaque, Slot, Value
from torchdevlint.semantics import cuda


def read_environment(key: Value | None, site: Site) -> Value:
    name = key.value if type(key) is Const and isinstance(key.value, str) else ""
    return GlobalRank(site) if name == "RANK" else Opaque(name)


@FUNCTIONS.models("os.getenv", "os.environ.get")
def _getenv(context: Context, call: Call) -> Value:
    return read_environment(call.value(0), call.site)


@FUNCTIONS.models("os.environ.setdefault", "os.putenv", "os.environ.update")
def _setenv(context: Context, call: Call) -> Value:
    first = call.value(0)
    if not call.name.endswith("update"):
        write_environment(context, first, Opaque() if "setdefault" in call.name else call.value(1) or NONE, call.site)
    elif value := call.value(None, cuda.VISIBLE_DEVICES) or getattr(first, "cells", {}).get(cuda.VISIBLE_DEVICES):
        write_environment(context, Const(cuda.VISIBLE_DEVICES), value, call.site)
    return NONE


def write_environment(context: Context, key: Value | None, value: Value, site: Site) -> None:
    if type(key) is not Const or key.value != cuda.VISIBLE_DEVICES:
        return
    # An import that is itself being run for this question must not ask it again.
    is_script = context.frame.activation.entry.role is Role.SCRIPT and context.facts is context.services.facts
    imported = context.frame.scope.module.imports if is_script else []
    started = gpu_state.started_at(context) or _started_by_import(context, imported, set())
    if started and not _comes_round(site.node, started.node):
        context.emit(LateVisibility(site, started))
    listed = value.value if type(value) is Const and isinstance(value.value, str) and not started else ""
    context.process.setdefault(gpu_state.VISIBLE, NONE)
    context.state.write(context.process, gpu_state.VISIBLE, Const(cuda.count_visible(listed), site))


def _comes_round(setting: ir.Instruction, start: ir.Instruction) -> bool:
    """CUDA starts further on in the same function or statement, so this is a second pass."""
    return setting.span < start.span and any(part.holds(setting) and part.holds(start) for part in setting.file.parts)


def _started_by_import(context: Context, modules: list[Value], seen: set[str]) -> Site | None:
    """Run the top level of imported project modules, which is otherwise left until a name is read."""
    for module in map(forced, list(modules)):
        scope = imports.scope_of(context, module) if type(module) is ProjectModule else None
        if scope is None or scope.file is context.checked.file or scope.file.path in seen:
            continue
        seen.add(scope.file.path)
        fresh = ModuleScope(scope.file)
        earlier = context.detached(frames.outer_frame(context.checked, fresh))
        earlier.execute(scope.file.body.statements)
        if started := gpu_state.started_at(earlier) or _started_by_import(earlier, fresh.imports, seen):
            return started
    return None


def note_option(context: Context, call: Call) -> None:
    """`parser.add_argument(...)`."""
    flags = [str(getattr(value, "value", "")) for value, _ in call.positional]
    name = call.constant(None, "dest") or max(flags, key=len, default="").lstrip("-").replace("-", "_")
    context.facts.option_defaults[name] = call.value(None, "default") or NONE


def item(context: Context, holder: External, indices: Indices, node: ir.Subscript) -> Value:
    if holder.name == "sys.modules":
        return Opaque(cells={Slot.NAMESPACE: NONE})
    return read_environment(subscripts.key_of(indices), context.site(node)) if holder.name == "os.environ" else Opaque()


def store_item(context: Context, holder: External, indices: Indices, node: ir.Subscript, stored: Argument) -> None:
    if holder.name == "os.environ":
        write_environment(context, subscripts.key_of(indices), stored.value, context.site(node))
    else:
        escapes.escape(context, stored.value)
