"""Import statements, and the names of other project modules. A module's statements run only when a name is read."""

import builtins
from functools import partial

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, frames, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound, ClassValue, Deferred, Function, ProjectModule, forced
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.core.scopes import ModuleScope, Scope
from torchdevlint.domain.devices import UNKNOWN_DEVICE
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import Const, External, Instance, Items, Mapping, Opaque, Slot, Value
from torchdevlint.linker import Location, names
from torchdevlint.semantics import conventions, layers, operators

BUILTINS = frozenset(dir(builtins)) - {"_"} | {"exit", "quit"}
_MOVING_BY_NAME = frozenset({"_apply", "__setattr__"})  # with these, a class keeps and moves more than its source shows


def _imported_member(context: Context, module: Deferred, name: str) -> Value:
    found = module.force()
    if type(found) is External:
        return external(found.name, name)
    return (member(context, found, name) if type(found) is ProjectModule else None) or Opaque(name)


def run(context: Context, node: ir.Import) -> None:
    scope = context.frame.scope.module
    for each in node.names:
        value = module = Deferred(partial(find, context, each.module, each.level, node.file.path), Opaque())
        scope.imports.append(module)
        if each.member == "*":
            scope.stars.append(module)
            continue
        if each.member:
            value = Deferred(partial(_imported_member, context, module, each.member), Opaque(each.member))
        elif not each.alias:
            value = Deferred(partial(_top, context, each.module, node.file.path), Opaque())
        context.bind(each.name, value)


def meaning(context: Context, scope: Scope, path: str) -> Value | None:
    """What a path stands for in this scope, as far as it leads through modules. Runs none of its code."""
    first, *rest = ir.names_in(path)
    value = scope.holder_of(first).cells.get(first)
    if value is None and first:
        value = global_name(context, scope.module, first)
    value = value and forced(value)
    if value is None and first in BUILTINS:
        value = External(f"builtins.{first}")
    for name in rest:
        if type(value) is External:
            value = external(value.name, name)
        elif type(value) is ProjectModule:
            value = member(context, value, name)
        elif type(value) is ClassValue:
            value = value.methods.get(name) or (value if name not in value.fields else None)
    return value


def external(parent: str, name: str) -> Value:
    return Const(True) if name == "TYPE_CHECKING" else External(layers.canonical(f"{parent}.{name}"))


def _top(context: Context, name: str, importer: str) -> Value:
    location = next(context.checked.project.modules.way_to(name, 0, importer), None)
    return ProjectModule(location) if location else External(layers.canonical(name.partition(".")[0]))


def find(context: Context, name: str, level: int, importer: str) -> Value:
    modules = context.checked.project.modules
    if location := modules.find(name, level, importer):
        return ProjectModule(location)
    is_lost = any(modules.way_to(name, level, importer))
    return Opaque() if is_lost else External(layers.canonical(modules.absolute(name, level, importer)))


def from_source(context: Context, name: External) -> Value:
    """An installed library's function or class, where no table speaks for it and it can be read. Else the name."""
    project = context.checked.project
    path, *inner = project.installed(name.name) or [""]
    if not (file := project.load(path) if path else None) or file.gaps:
        return name
    value = member(context, ProjectModule(Location(path, None)), inner[0])
    if type(value) is ClassValue and not _MOVING_BY_NAME.isdisjoint(value.methods):
        return name
    if type(value) is ClassValue and len(inner) == 2 and (method := value.methods.get(inner[1])):
        return Bound(method, value) if "classmethod" in method.decorators else method
    return value if isinstance(value, Function | ClassValue) and not inner[1:] else name


def scope_of(context: Context, module: ProjectModule) -> ModuleScope | None:
    path, scopes = module.location.path, context.services.scopes
    if path and path not in scopes and (file := context.checked.project.load(path)):
        scopes[path] = ModuleScope(file)
    return scopes.get(path) if path else None


def member(context: Context, module: ProjectModule, name: str) -> Value | None:
    scope = scope_of(context, module)
    value = (scope.cells.get(name) or _own_name(context, scope, name)) if scope else None
    value = value and forced(value)
    # `from . import name` in a package's own `__init__` finds the unfinished import first.
    if (value is None or type(value) is Opaque) and (
        child := context.checked.project.modules.child(module.location.folder, name)
    ):
        # `from .name import *` hides that submodule, if it binds `name`.
        starred = (f".{each.meaning}" for each in scope.file.usage.imports) if scope and value is None else ()
        is_starred = any(each.endswith(f".{name}.*") for each in starred)
        return (member(context, ProjectModule(child), name) if is_starred else None) or ProjectModule(child)
    return value or (_from_stars(context, scope, name) if scope else None)


def global_name(context: Context, scope: ModuleScope, name: str) -> Value | None:
    """A module-level name that has no value yet."""
    value = _own_name(context, scope, name) or _from_stars(context, scope, name)
    if value is not None:
        scope.cells[name] = value
    return value


def _own_name(context: Context, scope: ModuleScope, name: str) -> Value | None:
    if scope.file is context.services.main or name in scope.tried:
        return None
    scope.tried.add(name)
    _run_binders(context, scope, name)
    value = scope.cells.get(name)
    # The module's other statements and its functions may have moved or replaced these.
    if isinstance(value, Instance) and not (value.is_module and _is_left_alone(context, scope.file, name)):
        escapes.weaken(context.detached(context.frame), value)
    elif type(value) is Mapping and any(each.function and each.parent.stored for each in scope.file.reads_of(name)):
        value.cells.setdefault(Slot.OTHER_KEYS, Items((Opaque(),), False))
    elif isinstance(value, Tensor | Const) and name in scope.file.usage.outer_names:
        is_unset = joins.is_none(value) and conventions.names_device(name) and not _may_be_set(context, scope, name)
        value = scope.cells[name] = DeviceValue(UNKNOWN_DEVICE) if is_unset else Opaque(name)
    return value


def _is_left_alone(context: Context, file: ir.File, name: str) -> bool:
    """Its own file never reads it, and no file but the checked one names it."""
    users = context.checked.project.files_naming(name, near=context.checked.file, surely=True)
    is_read = context.checked.project.remembered(escapes.are_moved_by_listing, context.checked.file)
    is_read |= file.usage.calls_any(("globals",)) or any(
        each.scope.holder_of(name) is file.scope for each in file.reads_of(name)
    )
    return not is_read and all(each is file or each is context.checked.file for each in users)


def _may_be_set(context: Context, scope: ModuleScope, name: str) -> bool:
    """False if the checked file is a program from which no call leads to a function that sets this global."""
    project, checked = context.checked.project, context.checked.file
    found = [each for each in scope.file.all(ir.Function) if name in each.usage.outer_names]
    for function in found:
        for use in (*names.references(project, function), *names.calls_of(project, function)):
            is_in_main = any(type(each) is ir.If and "__main__" in each.test.usage.strings for each in use.ancestors)
            if use.file is checked or not (use.function or is_in_main):
                return True
            found += [use.function] if use.function and use.function not in found else []
    return "__main__" not in checked.usage.strings


def _run_binders(context: Context, scope: ModuleScope, name: str) -> None:
    """Run the top-level statements that may give the name a value, or an entry."""
    file = scope.file
    bindings = file.stars if name == "*" else file.scope.bindings.get(name, [])
    chains = ((each.holder, *each.holder.ancestors) for each in bindings if each.holder.scope is file.scope)
    entries = (
        each.statement for each in file.reads_of(name) if type(each.parent) is ir.Subscript and each.parent.stored
    )
    statements = {*(chain[-2] for chain in chains), *(each for each in entries if each.parent is file.body)}
    for statement in sorted(statements, key=lambda each: each.order):
        if isinstance(statement, ir.Function | ir.Class) or not _has_loop(statement):
            context.detached(frames.outer_frame(context.checked, scope)).execute([statement])


def _has_loop(statement: ir.Instruction) -> bool:
    """Such a statement is a program's work, and no definition."""
    return type(statement) is not ir.Assign and any(
        isinstance(each, ir.For | ir.While) and each.scope is statement.scope for each in statement.descendants
    )


def _from_stars(context: Context, scope: ModuleScope, name: str) -> Value | None:
    if f"*{name}" in scope.tried or name.startswith("__"):
        return None
    scope.tried.add(f"*{name}")
    if scope.file is not context.services.main and "*" not in scope.tried:
        scope.tried.add("*")
        _run_binders(context, scope, "*")
    for module in map(forced, reversed(scope.stars)):
        if type(module) is ProjectModule and context.checked.project.star_may_bind(scope.file, module.location, name):
            if value := member(context, module, name):
                scope.cells[name] = value
                return value
        if type(module) is External:
            full = layers.canonical(f"{module.name}.{name}")
            if full in FUNCTIONS or operators.signature(full) or layers.is_weighted_layer(full):
                return External(full)
    return None
