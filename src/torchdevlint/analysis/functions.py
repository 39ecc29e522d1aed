"""Follow a call into a project function, where that can tell something and the budget allows it."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import (
    branches,
    classes,
    containers,
    device_arguments,
    escapes,
    expressions,
    graphs,
    joins,
    modules,
    statements,
)
from torchdevlint.analysis.context import Context, Frame, Scope
from torchdevlint.analysis.definitions import Function
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Kind, leaves, may_be_host
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.domain.values import (
    NONE,
    Argument,
    Call,
    Cells,
    Checkpoint,
    Collection,
    Const,
    DeviceValue,
    Either,
    Flag,
    GlobalRank,
    Instance,
    Items,
    Mapping,
    Opaque,
    Slot,
    StateDict,
    Tensor,
    Value,
)
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax

_DEEPEST_CALL = 12
# How often one function is followed from one entry point, and on arguments that say nothing about devices.
_MOST_RUNS = 12
_MOST_DULL_RUNS = 3
_MOST_RETURNS = 200  # each exit keeps a copy of all that changed before it
_CONCRETE = (Kind.HOST, Kind.GPU, Kind.CHOICE)


def call(context: Context, function: Function, call: Call, receiver: Value | None = None) -> Value:
    try:
        device_arguments.check_forwarded(context, function, call, bound=receiver is not None)
        is_dull = _is_dull(context, function, call, receiver)
        if (is_dull and not function.may_decide_devices) or not _can_follow(context, function):
            return _skip(context, function, call, receiver)
    except UnreadableSourceError:
        return _skip(context, function, call, receiver)
    if not is_dull or (receiver is not None and receiver is context.frame.receiver):
        return _follow(context, function, call, receiver)
    runs, earlier = context.digests.get(function.node, (0, NONE))
    if runs >= (_MOST_DULL_RUNS if tells(earlier, as_result=True) else 1):
        return _imitate(earlier, _skip(context, function, call, receiver))
    result = _follow(context, function, call, receiver)
    context.digests[function.node] = (runs + 1, result)
    return result


def _can_follow(context: Context, function: Function) -> bool:
    activation = context.frame.activation
    if context.fuel <= 0 or activation.depth >= _DEEPEST_CALL or not function.is_transparent:
        return False
    if function.text.count("return") > _MOST_RETURNS:
        return False
    if any(outer.function is function.node for outer in activation.chain()):
        return False
    return context.inlined.get(function.node, 0) < _MOST_RUNS


def _is_dull(context: Context, function: Function, call: Call, receiver: Value | None) -> bool:
    """Whether the callee's own analysis, on unknown arguments, has already seen all that this call would show."""
    frame = context.frame
    if context.follows_every_call or function.nested or function.name == "__init__":
        return False
    if context.loop and context.grad and function.computes_loss:
        return False
    is_own_code = function.fragment.file is context.checked.file
    if is_own_code and frame.activation.entry.role is Role.SCRIPT:
        return False
    if receiver is not None and receiver is frame.receiver and frame.activation.role is Role.SETUP:
        return not is_own_code and not any(tells(value) for value, _ in call.arguments)
    if type(receiver) is Instance and receiver is not frame.receiver and tells(receiver):
        return False
    if type(receiver) is Instance and receiver.is_module and tells(receiver):
        return False
    return not any(tells(value) for value, _ in call.arguments)


def tells(value: Value, *, as_result: bool = False, depth: int = 2) -> bool:
    """Whether the value holds anything that an unknown argument would not."""
    if isinstance(value, Tensor | Opaque):
        return _is_concrete(value.device) or (not as_result and graphs.may_be_kept(value.graph))
    if type(value) is Const:
        return value.site is not None
    if type(value) is DeviceValue:
        return _is_concrete(value.device)
    if type(value) is Instance:
        return as_result or not value.is_module or _is_concrete(modules.place_of(value))
    if type(value) is Flag:
        return as_result and value.condition.gpu != 0
    if isinstance(value, Either | Items | Collection | Mapping):
        return depth > 0 and any(tells(part, as_result=as_result, depth=depth - 1) for part in parts_of(value))
    return isinstance(value, Checkpoint | GlobalRank | StateDict) or (type(value) is Function and value.nested)


def parts_of(value: Either | Items | Collection | Mapping) -> tuple[Value, ...]:
    if isinstance(value, Either):
        return tuple(joins.options(value))
    if isinstance(value, Mapping):
        return containers.values_of(value).values
    return value.values if isinstance(value, Items) else value.items.values


def _is_concrete(device: Device) -> bool:
    return any(leaf.kind in _CONCRETE for leaf in leaves(device)) if device.split else device.kind in _CONCRETE


def _imitate(earlier: Value, unknown: Opaque) -> Value:
    """A result like the one that the function gave before."""
    if isinstance(earlier, Tensor | Opaque):
        follows = any(leaf.kind is Kind.FOLLOWS for leaf in leaves(earlier.device))
        device = unknown.device if follows else UNKNOWN_DEVICE
        if isinstance(earlier, Tensor):
            return Tensor(device, earlier.ndim, unknown.graph)
        return Opaque(unknown.name, device, unknown.graph)
    if type(earlier) is Collection and earlier.kind == "tuple" and earlier.items.exact:
        return Collection(tuple(_imitate(part, unknown) for part in earlier.items.values), True, "tuple")
    if type(earlier) is Flag and earlier.condition.gpu:
        return earlier
    return Opaque(unknown.name, graph=unknown.graph)


def _skip(context: Context, function: Function, call: Call, receiver: Value | None) -> Opaque:
    device = UNKNOWN_DEVICE
    if not any(may_be_host(joins.device_of(value)) for value, _ in call.arguments):
        if type(receiver) is Instance and receiver.is_module and conventions.names_forward(function.name):
            device = modules.place_of(receiver)
        elif call.positional and not function.makes_host_tensors:
            device = joins.device_of(call.positional[0].value)
    result = Opaque(function.name, graph=graphs.through_unknown(context, call))
    if device.kind is Kind.FOLLOWS and "cpu" not in function.text and "numpy" not in function.text:
        result.device = device
        result.array_like = type(receiver) is Instance and conventions.names_forward(function.name)
    escapes.escape_arguments(context, call)
    if type(receiver) is Instance and not receiver.pending:
        if not _may_move(function) or (receiver.is_module and not may_be_host(modules.place_of(receiver))):
            for name in function.changed_attributes & receiver.cells.keys():
                context.state.write(receiver.cells, name, Opaque(name))
        else:
            escapes.escape(context, receiver)
    if context.retentions and "backward" in function.text:
        graphs.excuse_open(context)
    if _may_move(function) and function.fragment.file is context.checked.file:
        _escape_globals(context, function)
    return result


def _may_move(function: Function) -> bool:
    return ".to(" in function.text or "cuda" in function.text


def _escape_globals(context: Context, function: Function) -> None:
    for name, value in list(function.scope.cells.items()):
        if type(value) is Instance and f"{name}." in function.text:
            escapes.escape(context, value)
        elif type(value) is Tensor and f"global {name}" in function.text:
            context.state.write(function.scope.cells, name, Opaque())


def _follow(context: Context, function: Function, call: Call, receiver: Value | None) -> Value:
    context.inlined[function.node] = context.inlined.get(function.node, 0) + 1
    context.fuel -= 1
    if context.frame.activation.entry.name == "__init__" or context.frame.activation.role is Role.SETUP:
        function.runs_in_setup |= receiver is context.frame.receiver
    frame = new_frame(context, function, call.site, receiver)
    outer, context.frame = context.frame, frame
    frame.scope.cells.update(_bind(context, function, call, receiver))
    if frame.receiver is None and function.owner and call.positional and "staticmethod" not in function.decorators:
        frame.receiver = call.positional[0].value
    context.frame = outer
    call.result_unused = context.discarded is call.site.node and "backward" not in function.text
    context.open_calls.append(call)
    result = run(context, frame)
    context.open_calls.pop()
    return result


def new_frame(context: Context, function: Function, call: Site | None, receiver: Value | None) -> Frame:
    name = function.owner.name if function.owner and function.name == "__init__" and call is None else function.name
    activation = Activation(context.checked, name, _role(context, function), call, function.node)
    owner = function.owner
    activation.in_layer = bool(owner and classes.lineage(context, owner).is_module) or activation.role is Role.FORWARD
    frame = Frame(Scope(function.fragment.file, function.scope), activation, function.fragment)
    frame.function, frame.receiver = function, receiver
    frame.parameters = tuple(parameter.name.value for parameter in syntax.parameters(function.node))
    if "device" in frame.parameters:
        activation.device_in_scope, activation.receives_device = "device", True
    return frame


def _role(context: Context, function: Function) -> Role:
    owner, name = function.owner, function.name
    lineage = classes.lineage(context, owner) if owner else None
    is_module = bool(lineage and lineage.is_module)
    if name == "__init__" or (is_module and conventions.names_setup(name)):
        return Role.SETUP
    if not is_module and conventions.names_test_file(function.fragment.file.path):
        return Role.HOST  # its arguments are fixtures
    if _is_data_code(function):
        return Role.HOST
    family = " ".join([*(cls.name for cls in lineage.classes), *lineage.libraries]) if lineage else ""
    if conventions.names_host_code(name, family if not is_module else ""):
        return Role.HOST
    if conventions.names_forward(name) or (name == "__call__" and (is_module or "Loss" in family)):
        return Role.FORWARD
    if is_module:
        others = [method for method in lineage.methods if method.name != "__init__"] if lineage else []
        only_setup = function.runs_in_setup and all(m.runs_in_setup for m in others if f".{name}(" in m.text)
        return Role.SETUP if only_setup or _serves_constructors(context, function) else Role.MODULE_METHOD
    return Role.PLAIN


def _is_data_code(function: Function) -> bool:
    file = function.fragment.file
    return conventions.names_data_file(file.path) and "device" not in file.text and "cuda" not in file.text


def _serves_constructors(context: Context, method: Function) -> bool:
    is_own = method.fragment.file is context.checked.file
    return is_own and method.name in context.signs.called_only_in_constructors and "device" not in method.text


def _bind(context: Context, function: Function, call: Call, receiver: Value | None) -> Cells:
    """Match arguments to parameters. Runs in the callee's still empty frame, where the defaults belong."""
    declared, cells = function.node.params, Cells()
    given = [Argument(receiver, call.site), *call.positional] if receiver is not None else call.positional
    by_position = [*declared.posonly_params, *declared.params]
    named = dict(call.keywords)
    for index, parameter in enumerate(syntax.parameters(function.node)):
        name, positional = parameter.name.value, index < len(by_position)
        if found := given[index] if positional and index < len(given) else named.pop(name, None):
            if not any(isinstance(each, Tensor | Opaque) or joins.is_none(each) for each in joins.options(found.value)):
                context.checked.calls.given_no_tensor.add(parameter)
            cells[name] = found.value
        elif parameter.default is None or call.more_keywords or (positional and call.more_positional):
            cells[name] = Opaque(name)
        else:
            cells[name] = expressions.evaluate(context, parameter.default)
    spread = [named.pop(name).value for name in list(named) if name.startswith("*")]
    if isinstance(declared.star_arg, cst.Param):
        rest = [value for value, _ in given[len(by_position) :]]
        unknown = [Opaque()] if call.more_positional else []
        cells[declared.star_arg.name.value] = containers.collection(context, rest + unknown, not unknown, "tuple")
    if declared.star_kwarg:
        extra = Mapping({name: value for name, (value, _) in named.items()}, context.tick())
        if call.more_keywords:
            extra.cells[Slot.OTHER_KEYS] = Items((Opaque(),), False)
        cells[declared.star_kwarg.name.value] = extra
    for value in spread:
        escapes.escape(context, value)
    return cells


def run(context: Context, frame: Frame) -> Value:
    """Run a function's body in its prepared frame, and continue from all of its exits."""
    function, state = frame.function, context.state
    assert function is not None
    context.iterating = None
    saved = context.frame, context.grad, context.discarded, context.testing
    context.frame, context.discarded, context.testing = frame, None, 0
    frame.mark, frame.path = len(state.trail), state.path
    if function.decorators & conventions.NO_GRAD:
        context.grad = False
    if isinstance(function.node, cst.Lambda):
        statements.give_back(context, expressions.evaluate(context, function.node.body))
    else:
        statements.execute(context, function.node.body.body)
        statements.give_back(context, NONE)
    result = frame.result
    if frame.exits:
        state.undo(frame.mark)
        result = branches.merge(context, frame.exits)
    if not frame.captured:
        state.forget(frame.mark, frame.scope.cells)
    context.frame, context.grad, context.discarded, context.testing = saved
    # A function that only raises is a stub or an error path; its caller carries on with nothing known.
    context.alive = True
    if frame.yields:
        return containers.collection(context, frame.yields, False)
    return Opaque(function.name) if result is None else result
