"""Where the analysis starts: the top level, then each function and method on unknown arguments."""

from __future__ import annotations

import re

import libcst as cst

from torchdevlint.analysis import (
    classes,
    device_arguments,
    escapes,
    functions,
    joins,
    modules,
    registration,
    statements,
    traces,
    triage,
)
from torchdevlint.analysis.context import Context, Frame, Scope
from torchdevlint.analysis.definitions import ClassValue, Function, Lineage
from torchdevlint.analysis.skims import Trait
from torchdevlint.analysis.state import Fact
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Anchor, Device, Kind, may_be_host, may_be_placed
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.values import (
    REGISTERED,
    Call,
    Collection,
    Const,
    Either,
    Instance,
    Items,
    Loop,
    Mapping,
    Opaque,
    Slot,
    Tensor,
    Value,
)
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax
from torchdevlint.source.lexing import COMMENT, STRING
from torchdevlint.source.outline import Piece
from torchdevlint.source.relevance import mentions_devices

_SCRIPT_FUEL = 4_000
_FUNCTION_FUEL = 250
_CONSTRUCTOR_FUEL = 500
# A longer assignment that never mentions devices is a table of data, and not worth parsing.
_LONGEST_PLAIN_ASSIGNMENT = 1_500
_STRING_OR_COMMENT = re.compile(f"{COMMENT}|{STRING}", re.DOTALL)
_TENSOR_ANNOTATION = re.compile(r"(Optional\[)?[\"']?(\w+\.)*\w*Tensor[\"']?(\]|\|None)?")
_NO_TENSOR_ANNOTATION = re.compile(r"\b(int|float|bool|str|ndarray|NDArray|Size|dtype)\b")


def run_file(context: Context) -> None:
    context.fuel = _SCRIPT_FUEL
    for piece in context.checked.file.pieces:
        context.alive = True
        if _is_data(context, piece):
            _skip_data(context, piece)
            continue
        try:
            statements.run_piece(context, piece)
        except UnreadableSourceError as error:
            context.unreadable.append(error)
        context.state.trail.clear()
    _run_waiting(context, context.frame.scope, context.text)


def _is_data(context: Context, piece: Piece) -> bool:
    fragment = piece.fragment
    is_long = piece.kind == "assignment" and fragment.end - fragment.start > _LONGEST_PLAIN_ASSIGNMENT
    if not is_long:
        return False
    code = _STRING_OR_COMMENT.sub(lambda match: match[0] if len(match[0]) < 10 else "", fragment.text)
    cells = context.frame.scope.cells
    return not mentions_devices(code) and not any(type(cells.get(name)) is Tensor for name in re.findall(r"\w+", code))


def _skip_data(context: Context, piece: Piece) -> None:
    cells = context.frame.scope.cells
    for name in dict.fromkeys(re.findall(r"\w+", piece.fragment.text)):
        if name in cells:
            escapes.escape(context, cells[name])
    cells.update((name, Opaque(name)) for name in piece.names)


def _run_waiting(context: Context, scope: Scope, text: str) -> None:
    """Run the definitions that the code just run has made."""
    waiting, context.waiting = context.waiting, []
    if not waiting:
        return
    start = len(context.state.trail)
    _settle(context, scope, text)
    seen: set[object] = set()
    for definition in waiting:
        mark = len(context.state.trail)
        try:
            if isinstance(definition, Function) and triage.is_quiet(context, definition):
                continue
            if definition.node not in seen:
                seen.add(definition.node)
                if isinstance(definition, ClassValue):
                    _run_class(context, definition)
                else:
                    _run_function(context, definition, None)
        except UnreadableSourceError as error:
            context.unreadable.append(error)
        context.state.undo(mark)
    context.state.undo(start)


def _settle(context: Context, scope: Scope, text: str) -> None:
    """A function may be called at any time, so it must not rely on outer variables that change."""
    declared = set(re.findall(r"\w+", " ".join(re.findall(r"(?:global|nonlocal) (.*)", text))))
    for name, value in list(scope.cells.items()):
        if isinstance(value, Collection | Mapping):
            escapes.weaken(context, value)
        elif name in declared:
            context.state.write(scope.cells, name, Opaque(str(name)))
        elif isinstance(value, Tensor | Opaque | Either) and (scope.parent or name in context.survey.rebound):
            if joins.device_of(joins.narrow(value)).kind not in (Kind.UNKNOWN, Kind.FOLLOWS):
                context.state.write(scope.cells, name, Opaque(str(name)))
        elif type(value) is Instance and value.is_module and f"{name}.cpu(" in text:
            modules.move(context, value, UNKNOWN_DEVICE, None)
        elif type(value) is Instance:
            escapes.weaken(context, value)
    # Conditions of the enclosing code hold for its definitions only as far as they guard CUDA.
    context.state.write(context.state.facts, Fact.PATH, None)


def _run_function(context: Context, function: Function, receiver: Value | None, fuel: int = _FUNCTION_FUEL) -> None:
    frame = functions.new_frame(context, function, None, receiver)
    if function.nested and function.owner is None:
        frame.activation.in_layer |= context.frame.activation.in_layer
    frame.activation.pure_torch = context.signs.is_tensor_code(function.text)
    is_private = function.nested or (function.name.startswith("_") and not function.name.endswith("__"))
    frame.activation.is_internal = is_private and (function.nested or context.signs.calls_private(function.name))
    bind_unknown_arguments(frame, receiver)
    context.fuel, context.alive, context.inlined, context.retentions, context.grad = fuel, True, {}, [], True
    context.process = {}
    words = [function.name, function.owner.name if function.owner else ""]
    words += re.findall(r"\w+", " ".join(syntax.code_of(part) for part in getattr(function.node, "decorators", ())))
    if any(conventions.gpu_polarity(word) > 0 for word in words if word not in ("amp", "torch")):
        context.state.write(context.state.facts, Fact.GPU_SIDE, 1)
    if frame.activation.role in (Role.PLAIN, Role.MODULE_METHOD) or function.name == conventions.TRAINING_STEP:
        site = Site(function.node, frame.fragment, frame.activation)
        context.step = Loop(site, None, len(context.state.trail), context.tick(), long=True, is_call=True)
    if function.decorators & {"script", "script_method"}:
        traces.run_scripted(context, frame)
    else:
        functions.run(context, frame)
    context.step = None
    device_arguments.check_used(context, frame)
    outer, context.frame = context.frame, frame
    _run_waiting(context, frame.scope, function.text if context.waiting else "")
    context.frame = outer


def bind_unknown_arguments(frame: Frame, receiver: Value | None) -> None:
    assert frame.function is not None
    node, cells, activation = frame.function.node, frame.scope.cells, frame.activation
    declared = syntax.parameters(node)
    if receiver is not None and declared:
        cells[declared.pop(0).name.value] = receiver
    for index, parameter in enumerate(declared):
        name = parameter.name.value
        anchor = Anchor(name, activation, host_like=conventions.names_host_value(name))
        value = cells[name] = Opaque(name, Device(Kind.FOLLOWS, anchor=anchor))
        if isinstance(parameter.default, cst.SimpleString) and parameter.default.raw_value.startswith("cuda"):
            anchor.cuda_default = Site(parameter.default, frame.fragment, activation)
        annotation = _annotation(parameter)
        if _TENSOR_ANNOTATION.fullmatch(annotation):
            value.is_tensor = True
        elif _NO_TENSOR_ANNOTATION.search(annotation) or isinstance(parameter.default, cst.BaseNumber | cst.BaseString):
            value.polymorphic = True
            if "Tensor" not in annotation and not conventions.names_device(name):
                value.device = UNKNOWN_DEVICE
        if index == 0 and activation.role is Role.FORWARD:
            value.array_like = value.batched = anchor.is_main_input = True
    for star in (node.params.star_arg, node.params.star_kwarg):
        if isinstance(star, cst.Param):
            cells[star.name.value] = rest = Opaque(star.name.value)
            if star is node.params.star_arg and activation.in_layer:
                rest.device = Device(Kind.FOLLOWS, anchor=Anchor(rest.name, activation))


def _annotation(parameter: cst.Param) -> str:
    if parameter.annotation is None:
        return ""
    node = parameter.annotation.annotation
    return syntax.dotted(node) or "".join(syntax.code_of(node).split())


def _run_class(context: Context, cls: ClassValue) -> None:
    state, lineage = context.state, classes.lineage(context, cls)
    site = Site(cls.node.name, cls.fragment, context.frame.activation)
    _run_fields(context, cls)
    constructor = lineage.method("__init__")
    methods = [method for method in cls.all_methods if method is not constructor]
    traits = triage.traits_of(context, constructor) if constructor else Trait.NONE
    if not traits & (Trait.CAUSE_FOR_CALLERS | Trait.NEEDS_CALLERS):
        methods = [method for method in methods if not triage.is_quiet(context, method)]
        if not (methods or Trait.OWN_CAUSE in traits or (lineage.is_module and Trait.KEEPS_CONTAINER in traits)):
            return
    instance = classes.new_instance(context, cls, Call(site, []))
    if constructor and len(cls.all_methods) > (constructor.owner is not cls):
        first_event = len(context.events)
        _run_function(context, constructor, instance, _CONSTRUCTOR_FUEL)
        state.write(state.facts, Fact.PATH, None)
        if constructor.owner is not cls:
            del context.events[first_event:]
    if instance.is_module:
        _hand_to_user(context, instance)
    elif lineage.has_unknown_base:
        escapes.weaken(context, instance)
    changed = _changed_attributes(context, lineage)
    for method in methods:
        mark = len(state.trail)
        try:
            _forget_changeable(context, instance, changed, method)
            static = "staticmethod" in method.decorators
            _run_function(context, method, None if static else cls if "classmethod" in method.decorators else instance)
        except UnreadableSourceError as error:
            context.unreadable.append(error)
        state.undo(mark)


def _run_fields(context: Context, cls: ClassValue) -> None:
    outer = context.frame
    for field in dict.fromkeys(cls.fields.values()):
        if isinstance(field, Piece) and not (mentions_devices(field.fragment.text) or "def " in field.fragment.text):
            continue
        fragment = field.fragment if isinstance(field, Piece) else cls.fragment
        context.frame, context.alive = Frame(Scope(cls.scope.file, cls.scope), outer.activation, fragment), True
        try:
            statements.execute(context, fragment.statements if isinstance(field, Piece) else [field])
        finally:
            context.frame = outer
    _run_waiting(context, Scope(cls.scope.file, cls.scope), "")


def _hand_to_user(context: Context, instance: Instance) -> None:
    """Whoever uses a module moves it to a device of their choice."""
    anchor = Anchor("self", context.frame.activation, is_module=True)
    layers = [held for held in instance.cells.values() if type(held) is Instance and held.weighted]
    on_host = [layer for layer in layers if may_be_host(modules.place_of(layer))]
    is_split = any(may_be_placed(modules.place_of(layer)) for layer in layers)
    left_behind = modules.move(context, instance, Device(Kind.FOLLOWS, anchor=anchor), None)
    for layer in on_host if is_split else ():  # a model that places some layers itself may mean to leave the others
        modules.forget_place(context, layer)
    registration.report_unregistered(context, instance, left_behind)


def _changed_attributes(context: Context, lineage: Lineage) -> dict[str, set[Function | None]]:
    """For each attribute, the methods that may change it after construction; None for code outside the class."""
    changed: dict[str, set[Function | None]] = {}
    for method in lineage.methods:
        if method.name != "__init__" and not (method.runs_in_setup and not _may_run_again(method)):
            for name in method.changed_attributes:
                changed.setdefault(name, set()).add(method)
    for name in context.signs.moved_from_outside:
        if not conventions.names_device(name):
            changed.setdefault(name, set()).add(None)
    return changed


def _may_run_again(method: Function) -> bool:
    return "device" in method.text or "cuda" in method.text


def _forget_changeable(
    context: Context, instance: Instance, changed: dict[str, set[Function | None]], method: Function
) -> None:
    for name, value in list(instance.cells.items()):
        if not isinstance(name, str):
            continue
        is_setting = any(type(option) is Const and not isinstance(option.value, str) for option in joins.options(value))
        is_changed = bool(changed.get(name, set()) - {method})
        registered = type(value) is Tensor and value.role in REGISTERED
        if type(value) is Instance and is_changed:
            if not (instance.is_module and value.is_module):
                escapes.weaken(context, value)
        elif type(value) is Collection and (is_changed or name in changed):
            kept = () if is_changed else value.items.values
            context.state.write(value.cells, Slot.ITEMS, Items((*kept, Opaque()), False))
        elif (is_changed and not registered) or (type(value) is Const and is_setting):
            context.state.write(instance.cells, name, Opaque(name))
