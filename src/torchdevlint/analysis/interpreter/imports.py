"""Import statements, and the names of other project modules. A module's statements run only when a name is read."""

from __future__ import annotations

import builtins
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from torchdevlint.analysis.core import escapes, frames
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Deferred, ProjectModule
from torchdevlint.analysis.core.scopes import ModuleScope, Scope
from torchdevlint.analysis.interpreter import assignments, statements
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Const, External, Instance, Opaque, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import layers, libraries, operators
from torchdevlint.source.index import Import, names_in
from torchdevlint.source.outline import Piece
from torchdevlint.linker import Location

BUILTINS = frozenset(dir(builtins)) - {"_"} | {"exit", "quit"}


def _imported_member(context: Context, module: Deferred, name: str) -> Value:
    found = module.force()
    if type(found) is External:
        return external(found.name, name)
    return (member(context, found, name) if type(found) is ProjectModule else None) or Opaque(name)


def run(context: Context, imported: Sequence[Import]) -> None:
    scope = context.frame.scope.module
    importer = scope.file.path
    for name, level, wanted, alias in imported:
        find = partial(_relative, context, name, level) if level else partial(absolute, context, name)
        module = Deferred(partial(find, importer), Opaque())
        scope.imports.append(module)
        if wanted == "*":
            scope.stars.append(module)
        elif wanted:
            value = Deferred(partial(_imported_member, context, module, wanted), Opaque(wanted))
            assignments.bind(context, alias or wanted, value)
        elif alias:
            assignments.bind(context, alias, module)
        else:
            assignments.bind(
                context, name.partition(".")[0], Deferred(partial(_top, context, name, importer), Opaque())
            )


def meaning(context: Context, scope: Scope, path: str) -> Value | None:
    """What a path of the index stands for in this scope, as far as it leads through modules. Runs none of its code."""
    first, *rest = names_in(path)
    while (value := scope.cells.get(first)) is None and scope.parent:
        scope = scope.parent
    if value is None and first:
        value = global_name(context, scope.module, first)
    if type(value) is Deferred:
        value = value.force()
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
    top = name.partition(".")[0]
    if top not in libraries.NEVER_PROJECT and (
        location := context.services.project.locate(name, importer, well_known=top in libraries.WELL_KNOWN)
    ):
        return ProjectModule(location)
    return External(layers.canonical(top))


def absolute(context: Context, name: str, importer: str) -> Value:
    module = _top(context, name, importer)
    if type(module) is ProjectModule:
        return _descend(context, module.location, name.split(".")[1:])
    return External(layers.canonical(name))


def _relative(context: Context, name: str, level: int, importer: str) -> Value:
    folder = importer
    for _ in range(level):
        folder = os.path.dirname(folder)
    return _descend(context, context.services.project.package(folder), name.split(".") if name else [])


def _descend(context: Context, start: Location, parts: list[str]) -> Value:
    location: Location | None = start
    for part in parts:
        location = context.services.project.child(location.folder, part) if location else None
    return ProjectModule(location) if location else Opaque()


def scope_of(context: Context, module: ProjectModule) -> ModuleScope | None:
    path, scopes = module.location.path, context.services.scopes
    if path is None:
        return None
    if path not in scopes:
        file = context.services.project.load(path)
        if file is None:
            return None
        scopes[path] = ModuleScope(file)
    return scopes[path]


def member(context: Context, module: ProjectModule, name: str) -> Value | None:
    scope = scope_of(context, module)
    value = (scope.cells.get(name) or _own_name(context, scope, name)) if scope else None
    if type(value) is Deferred:
        value = value.force()
    # `from . import name` in a package's own `__init__` finds the unfinished import first.
    if (value is None or type(value) is Opaque) and (
        child := context.services.project.child(module.location.folder, name)
    ):
        return ProjectModule(child)
    if value is None and scope:
        return _from_stars(context, scope, name)
    return value


def global_name(context: Context, scope: ModuleScope, name: str) -> Value | None:
    """A module-level name that has no value yet."""
    value = _own_name(context, scope, name) or _from_stars(context, scope, name)
    if value is not None:
        scope.cells[name] = value
    return value


def _own_name(context: Context, scope: ModuleScope, name: str) -> Value | None:
    if scope.file is context.checked.file or name in scope.tried:
        return None
    scope.tried.add(name)
    try:
        run_detached(context, scope, scope.file.binders_of(name))
    except UnreadableSourceError:
        return None
    value = scope.cells.get(name)
    # The module's other statements and its functions may have moved or replaced these.
    if isinstance(value, Instance):
        escapes.weaken_forever(context, value)
    elif isinstance(value, Tensor | Const) and name in scope.file.index.outer_names:
        value = scope.cells[name] = Opaque(name)
    return value


def run_detached(context: Context, scope: Scope, pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        with suppress(UnreadableSourceError):
            statements.run_piece(context.detached(frames.outer_frame(context.checked, scope, piece.fragment)), piece)


def _from_stars(context: Context, scope: ModuleScope, name: str) -> Value | None:
    if f"*{name}" in scope.tried or name.startswith("__"):
        return None
    scope.tried.add(f"*{name}")
    if scope.file is not context.checked.file and "*" not in scope.tried:
        scope.tried.add("*")
        with suppress(UnreadableSourceError):
            run_detached(context, scope, scope.file.star_imports)
    for star in reversed(scope.stars):
        module = star.force() if type(star) is Deferred else star
        if type(module) is ProjectModule and (value := member(context, module, name)):
            scope.cells[name] = value
            return value
        if type(module) is External:
            full = layers.canonical(f"{module.name}.{name}")
            if full in context.models.functions or operators.signature(full) or layers.is_weighted_layer(full):
                return External(full)
    return None
