"""The project's classes: their ancestry, their attributes and their construction."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core import escapes, frames, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function, Lineage
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.interpreter import expressions, functions, imports
from torchdevlint.domain.sites import Role
from torchdevlint.domain.values import Call, Collection, External, Instance, ObjectKind, Opaque, Slot, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import libraries
from torchdevlint.source import syntax
from torchdevlint.source.outline import Fragment, Piece


def from_piece(piece: Piece, scope: Scope) -> ClassValue:
    cls = ClassValue(piece.fragment, scope, piece.index)
    for member in piece.members:
        if member.kind == "function":
            cls.add(Function(member.fragment, scope, member.index))
        else:
            cls.fields.update(dict.fromkeys(member.names, member))
    return cls


def from_node(node: cst.ClassDef, fragment: Fragment, scope: Scope) -> ClassValue:
    cls = ClassValue(fragment, scope, fragment.file.index_of(node), node)
    for member in node.body.body:
        if isinstance(member, cst.FunctionDef):
            cls.add(Function(fragment, scope, fragment.file.index_of(member), member))
        elif binding := _binding(member):
            cls.fields.update(dict.fromkeys(syntax.target_names(binding[0]), member))
    return cls


def _binding(statement: cst.CSTNode) -> tuple[cst.CSTNode, cst.CSTNode | None] | None:
    first = statement.body[0] if isinstance(statement, cst.SimpleStatementLine) else statement
    if isinstance(first, cst.Assign):
        return first.targets[0].target, first.value
    return (first.target, first.value) if isinstance(first, cst.AnnAssign) else None


def lineage(context: Context, cls: ClassValue) -> Lineage:
    if cls.lineage is not None:
        return cls.lineage
    found = cls.lineage = Lineage([cls])
    for base in (imports.meaning(context, cls.scope, path) for path in cls.index.bases):
        if type(base) is ClassValue and base is not cls:
            inherited = lineage(context, base)
            found.classes = [known for known in found.classes if known not in inherited.classes] + inherited.classes
            found.libraries += inherited.libraries
            found.has_unknown_base |= inherited.has_unknown_base
        elif type(base) is External:
            found.libraries.append(base.name)
            found.has_unknown_base |= not libraries.is_known_base(base.name)
        else:
            found.has_unknown_base = True
    has_forward = found.has_unknown_base and found.method("forward") is not None
    found.is_module = has_forward or any(map(libraries.is_module_base, found.libraries))
    return found


def class_attribute(context: Context, cls: ClassValue, name: str) -> Value | None:
    """A subclass or any instance may override it, so only functions, classes and devices are trusted."""
    owner = next((known for known in lineage(context, cls).classes if name in known.fields), None)
    if owner is None:
        return None
    if name not in owner.values:
        owner.values[name], field = Opaque(name), owner.fields[name]
        fragment = field.fragment if isinstance(field, Piece) else owner.fragment
        try:
            binding = _binding(fragment.statements[0] if isinstance(field, Piece) else field)
        except UnreadableSourceError:
            binding = None
        if binding and isinstance(binding[0], cst.Name) and binding[1] and not _is_literal(binding[1]):
            frame = frames.outer_frame(
                context.checked, Scope(fragment.file, owner.scope), fragment, Role.SETUP, owner.name
            )
            value = expressions.evaluate(context.detached(frame), binding[1])
            if not isinstance(value, Opaque | Function):
                owner.values[name] = escapes.weakened(value)
    return owner.values[name]


def _is_literal(node: cst.CSTNode) -> bool:
    if isinstance(node, cst.Name):
        return node.value in ("None", "True", "False")
    return isinstance(node, cst.BaseNumber | cst.BaseString | cst.List | cst.Dict | cst.Tuple | cst.Set)


def new_instance(context: Context, cls: ClassValue, call: Call) -> Instance:
    ancestry = lineage(context, cls)
    instance = Instance(
        ObjectKind.MODULE if ancestry.is_module else ObjectKind.PLAIN, call.site, "", cls, context.tick()
    )
    if ancestry.is_module:
        context.hooks.module_made(context, instance, call)
    return instance


def instantiate(context: Context, cls: ClassValue, call: Call) -> Value:
    ancestry = lineage(context, cls)
    constructor = ancestry.method("__init__")
    if constructor is None and not ancestry.is_module:
        fields = [name for known in reversed(ancestry.classes) for name in known.fields]
        if fields and not ancestry.method("__post_init__") and not ancestry.has_unknown_base:
            return record(context, fields, call, cls)
    instance = new_instance(context, cls, call)
    if constructor is None:
        context.hooks.inherited_constructor(context, instance, call)
    elif ancestry.is_module and context.hooks.constructor_can_wait(context, constructor, call):
        instance.pending = call
        try:
            context.hooks.calling(context, constructor, call, True)
        except UnreadableSourceError:
            return Opaque()
    else:
        functions.call(context, constructor, call, instance)
    return instance


def record(context: Context, fields: list[str], call: Call, cls: ClassValue | None = None) -> Value:
    """A named tuple or a data class."""
    instance = Instance(ObjectKind.PLAIN, call.site, "", cls, context.tick())
    if call.more_positional or call.more_keywords:
        escapes.escape_arguments(context, call)
        return instance
    values = [call.value(index, name) or Opaque(name) for index, name in enumerate(fields)]
    instance.cells.update(zip(fields, values, strict=True))
    instance.cells[Slot.CHILDREN] = Collection(tuple(values), True, "tuple")
    return instance


def force(context: Context, module: Instance) -> None:
    """Run a constructor that has been put off, then any move that came after it."""
    call, module.pending = module.pending, None
    if call is None:
        return
    place, constructor = places.place_of(module), lineage(context, module.cls).method("__init__")
    earlier = context.detached(Frame(context.frame.scope, call.site.activation, call.site.fragment))
    if constructor:
        functions.call(earlier, constructor, call, module)
    context.hooks.built_late(earlier, module, place)
