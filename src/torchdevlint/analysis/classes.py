"""The project's classes: their ancestry, their attributes and their construction."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import device_arguments, escapes, expressions, functions, layer_calls, modules
from torchdevlint.analysis.context import Context, Frame, Scope
from torchdevlint.analysis.definitions import ClassValue, Function, Lineage
from torchdevlint.domain.sites import Activation, Role
from torchdevlint.domain.values import Call, Collection, External, Instance, Opaque, Slot, Species, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import layers, libraries
from torchdevlint.source import syntax
from torchdevlint.source.outline import Fragment, Piece

_INERT_BASES = ("builtins.", "abc.", "typing.", "typing_extensions.", "torch.utils.data.", "torch.autograd.")


def from_piece(piece: Piece, scope: Scope) -> ClassValue:
    cls = ClassValue(piece.names[0], piece.fragment, scope)
    for member in piece.members:
        if member.kind == "function":
            cls.add(Function(member.names[0], member.fragment, scope))
        else:
            cls.fields.update(dict.fromkeys(member.names, member))
    return cls


def from_node(node: cst.ClassDef, fragment: Fragment, scope: Scope) -> ClassValue:
    cls = ClassValue(node.name.value, fragment, scope, node)
    for member in node.body.body:
        if isinstance(member, cst.FunctionDef):
            cls.add(Function(member.name.value, fragment, scope, member))
        elif binding := _binding(member):
            cls.fields.update(dict.fromkeys(syntax.target_names(binding[0]), member))
    return cls


def _binding(statement: cst.CSTNode) -> tuple[cst.CSTNode, cst.CSTNode | None] | None:
    first = statement.body[0] if isinstance(statement, cst.SimpleStatementLine) else statement
    if isinstance(first, cst.Assign):
        return first.targets[0].target, first.value
    return (first.target, first.value) if isinstance(first, cst.AnnAssign) else None


def _class_frame(context: Context, cls: ClassValue, fragment: Fragment) -> Frame:
    activation = Activation(context.checked, cls.name, Role.SETUP, None)
    return Frame(Scope(cls.scope.file, cls.scope), activation, fragment)


def lineage(context: Context, cls: ClassValue) -> Lineage:
    if cls.lineage is not None:
        return cls.lineage
    found = cls.lineage = Lineage([cls])
    try:
        with context.detached(_class_frame(context, cls, cls.fragment)):
            nodes = [
                base.value.value if isinstance(base.value, cst.Subscript) else base.value for base in cls.node.bases
            ]
            bases = [expressions.evaluate(context, node) for node in nodes]
    except UnreadableSourceError:
        bases = [Opaque()]
    for base in bases:
        if type(base) is ClassValue and base is not cls:
            inherited = lineage(context, base)
            found.classes = [known for known in found.classes if known not in inherited.classes] + inherited.classes
            found.libraries += inherited.libraries
            found.has_unknown_base |= inherited.has_unknown_base
        elif type(base) is External:
            found.libraries.append(base.name)
            found.has_unknown_base |= not (_is_module_base(base.name) or base.name.startswith(_INERT_BASES))
        else:
            found.has_unknown_base = True
    has_forward = found.has_unknown_base and found.method("forward") is not None
    found.is_module = has_forward or any(map(_is_module_base, found.libraries))
    return found


def _is_module_base(name: str) -> bool:
    is_layer = name.startswith("torch.nn.") and name.count(".") == 2 and "Parameter" not in name
    return is_layer or libraries.behaviour(name) is libraries.Behaviour.MODULE_BASE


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
            with context.detached(_class_frame(context, owner, fragment)):
                value = expressions.evaluate(context, binding[1])
            if not isinstance(value, Opaque | Function):
                owner.values[name] = escapes.weakened(value)
    return owner.values[name]


def _is_literal(node: cst.CSTNode) -> bool:
    if isinstance(node, cst.Name):
        return node.value in ("None", "True", "False")
    return isinstance(node, cst.BaseNumber | cst.BaseString | cst.List | cst.Dict | cst.Tuple | cst.Set)


def new_instance(context: Context, cls: ClassValue, call: Call) -> Instance:
    ancestry = lineage(context, cls)
    instance = Instance(Species.MODULE if ancestry.is_module else Species.PLAIN, call.site, "", cls, context.tick())
    if ancestry.is_module:
        layer_calls.place_new(context, instance, call)
        instance.weighted = any(layers.has_weights(name.rpartition(".")[2]) for name in ancestry.libraries)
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
        modules.inherited_constructor(context, instance, call)
    elif ancestry.is_module and not _needs_running(context, call):
        instance.pending = call
        try:
            device_arguments.check_forwarded(context, constructor, call, bound=True)
        except UnreadableSourceError:
            return Opaque()
    else:
        functions.call(context, constructor, call, instance)
    return instance


def _needs_running(context: Context, call: Call) -> bool:
    """A module's constructor can wait until the module is used, unless it may do something with its arguments."""
    if context.frame.activation.entry.role is Role.SCRIPT and not context.frame.activation.in_layer:
        return True
    return any(type(value) is not Function and functions.tells(value) for value, _ in call.arguments)


def record(context: Context, fields: list[str], call: Call, cls: ClassValue | None = None) -> Value:
    """A named tuple or a data class."""
    instance = Instance(Species.PLAIN, call.site, "", cls, context.tick())
    if call.more_positional or call.more_keywords:
        escapes.escape_arguments(context, call)
        return instance
    values = [call.value(index, name) or Opaque(name) for index, name in enumerate(fields)]
    instance.cells.update(zip(fields, values, strict=True))
    instance.cells[Slot.CHILDREN] = Collection(tuple(values), True, "tuple")
    return instance
