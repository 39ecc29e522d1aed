"""Import statements, and the names of other project modules. A module's statements run only when a name is read."""

from __future__ import annotations

import os
import re
from functools import partial

import libcst as cst

from torchdevlint.analysis import assignments, escapes, statements
from torchdevlint.analysis.context import HANDLERS, Context, Frame, Scope
from torchdevlint.analysis.definitions import Deferred, ProjectModule
from torchdevlint.domain.sites import Activation, Role
from torchdevlint.domain.values import Const, External, Instance, Opaque, Tensor, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import layers, libraries, operators
from torchdevlint.source import syntax
from torchdevlint.source.outline import Piece
from torchdevlint.source.project import Location

# A package that re-exports more modules than this with `*` is a catalogue, and too dear to search.
_MOST_STARS = 64


def run_import(context: Context, node: cst.Import) -> None:
    importer = context.frame.scope.file.path
    for alias in node.names:
        name = syntax.dotted(alias.name) or ""
        whole = Deferred(partial(_absolute, context, name, importer), Opaque())
        context.survey.imports.append(whole)
        if alias.asname:
            assignments.assign(context, alias.asname.name, whole)
        else:
            top = name.partition(".")[0]
            assignments.bind(context, top, Deferred(partial(_top, context, name, importer), Opaque()))


def run_import_from(context: Context, node: cst.ImportFrom) -> None:
    scope, name = context.frame.scope, syntax.dotted(node.module) or ""
    if node.relative:
        module = Deferred(partial(_relative, context, name, len(node.relative), scope.file.path), Opaque())
    else:
        module = Deferred(partial(_absolute, context, name, scope.file.path), Opaque())
    context.survey.imports.append(module)
    if isinstance(node.names, cst.ImportStar):
        scope.stars.append(module)
        return
    for alias in node.names:
        member = syntax.dotted(alias.name) or ""
        value = Deferred(partial(_imported_member, context, module, member), Opaque(member))
        assignments.assign(context, alias.asname.name if alias.asname else alias.name, value)


def _imported_member(context: Context, module: Deferred, name: str) -> Value:
    found = module.force()
    if type(found) is External:
        return external(found.name, name)
    return (member(context, found, name) if type(found) is ProjectModule else None) or Opaque(name)


def external(parent: str, name: str) -> Value:
    return Const(True) if name == "TYPE_CHECKING" else External(layers.canonical(f"{parent}.{name}"))


def _top(context: Context, name: str, importer: str) -> Value:
    top = name.partition(".")[0]
    if top not in libraries.NEVER_PROJECT and (
        location := context.project.locate(name, importer, well_known=top in libraries.WELL_KNOWN)
    ):
        return ProjectModule(location)
    return External(layers.canonical(top))


def _absolute(context: Context, name: str, importer: str) -> Value:
    module = _top(context, name, importer)
    if type(module) is ProjectModule:
        return _descend(context, module.location, name.split(".")[1:])
    return External(layers.canonical(name))


def _relative(context: Context, name: str, level: int, importer: str) -> Value:
    folder = importer
    for _ in range(level):
        folder = os.path.dirname(folder)
    return _descend(context, context.project.package(folder), name.split(".") if name else [])


def _descend(context: Context, start: Location, parts: list[str]) -> Value:
    location: Location | None = start
    for part in parts:
        location = context.project.child(location.folder, part) if location else None
    return ProjectModule(location) if location else Opaque()


def scope_of(context: Context, module: ProjectModule) -> Scope | None:
    path = module.location.path
    if path is None:
        return None
    if path not in context.scopes:
        file = context.project.load(path)
        if file is None:
            return None
        context.scopes[path] = Scope(file)
    return context.scopes[path]


def member(context: Context, module: ProjectModule, name: str) -> Value | None:
    scope = scope_of(context, module)
    value = (scope.cells.get(name) or _own_name(context, scope, name)) if scope else None
    if type(value) is Deferred:
        value = value.force()
    # `from . import name` in a package's own `__init__` finds the unfinished import first.
    if (value is None or type(value) is Opaque) and (child := context.project.child(module.location.folder, name)):
        return ProjectModule(child)
    if value is None and scope:
        return _from_stars(context, scope, name)
    return value


def global_name(context: Context, scope: Scope, name: str) -> Value | None:
    """A module-level name that has no value yet."""
    value = _own_name(context, scope, name) or _from_stars(context, scope, name)
    if value is not None:
        scope.cells[name] = value
    return value


def _own_name(context: Context, scope: Scope, name: str) -> Value | None:
    if scope.file is context.checked.file or name in scope.tried:
        return None
    scope.tried.add(name)
    if name not in scope.file.text:
        return None
    try:
        pieces = scope.file.binders.get(name, [])
    except UnreadableSourceError:
        return None
    run_detached(context, scope, pieces)
    value = scope.cells.get(name)
    # The module's other statements and its functions may have moved or replaced these.
    if isinstance(value, Instance):
        escapes.weaken_forever(context, value)
    elif isinstance(value, Tensor | Const) and re.search(rf"\bglobal\b.*\b{name}\b", scope.file.text):
        value = scope.cells[name] = Opaque(name)
    return value


def run_detached(context: Context, scope: Scope, pieces: list[Piece]) -> None:
    for piece in pieces:
        activation = Activation(context.checked, "", Role.SCRIPT, None)
        with context.detached(Frame(scope, activation, piece.fragment)):
            try:
                statements.run_piece(context, piece)
            except UnreadableSourceError:
                continue


def _from_stars(context: Context, scope: Scope, name: str) -> Value | None:
    if f"*{name}" in scope.tried or name.startswith("__"):
        return None
    scope.tried.add(f"*{name}")
    if scope.file is not context.checked.file and "*" not in scope.tried:
        scope.tried.add("*")
        if 0 < scope.file.star_imports <= _MOST_STARS:
            try:
                run_detached(context, scope, [piece for piece in scope.file.pieces if piece.kind == "star"])
            except UnreadableSourceError:
                return None
    for star in reversed(scope.stars[:_MOST_STARS]):
        module = star.force() if type(star) is Deferred else star
        if type(module) is ProjectModule and (value := member(context, module, name)):
            scope.cells[name] = value
            return value
        if type(module) is External and _is_modelled(full := layers.canonical(f"{module.name}.{name}")):
            return External(full)
    return None


def _is_modelled(name: str) -> bool:
    is_layer = name.startswith("torch.nn.") and name.rpartition(".")[2][:1].isupper()
    return name in HANDLERS or operators.signature(name) is not None or (is_layer and layers.has_weights(name[9:]))
