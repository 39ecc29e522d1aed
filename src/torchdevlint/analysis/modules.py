"""Modules: calling them, and moving what is registered in them."""

from __future__ import annotations

from typing import NamedTuple

from torchdevlint.analysis import (
    attributes,
    checkpoints,
    classes,
    containers,
    escapes,
    functions,
    graphs,
    joins,
    layer_calls,
    meetings,
    optimizers,
    placement,
    traces,
    wrappers,
)
from torchdevlint.analysis.context import Context, Frame
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Kind, may_be_host, may_be_placed
from torchdevlint.domain.events import EvaluationCall
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import (
    NONE,
    REGISTERED,
    SOME_DIMS,
    Call,
    Collection,
    Const,
    DeviceValue,
    Either,
    Instance,
    Items,
    Mapping,
    Opaque,
    Parameters,
    Slot,
    Species,
    StateDict,
    Tensor,
    TensorRole,
    Value,
)
from torchdevlint.semantics import layers, libraries

_WITHOUT_CONSTRUCTOR = layers.MOVE_METHODS | {"eval", "train", "parameters", "load_state_dict", "float", "half"}


class LeftBehind(NamedTuple):
    """A plain list, tuple or dictionary attribute, and the layers or parameters in it that did not move."""

    name: str
    holder: Collection | Mapping
    members: list[Instance | Tensor]


def place_of(owner: Instance | Opaque) -> Device:
    held = owner.cells.get(Slot.PLACE)
    if type(held) is DeviceValue:
        return held.device
    return owner.device if isinstance(owner, Opaque) else UNKNOWN_DEVICE


def place(context: Context, owner: Instance | Opaque, device: Device) -> None:
    """A new object's place is logged too: on a path where the object was never made, it has none."""
    context.state.write(owner.cells, Slot.PLACE, DeviceValue(device))


def forget_place(context: Context, owner: Instance | Opaque) -> None:
    place(context, owner, UNKNOWN_DEVICE)


def batch_field(batch: Instance, name: str) -> Value:
    if batch.library:  # a graph batch also holds numbers and lists
        field = Opaque(name, place_of(batch))
        field.batched = True
        return field
    return Tensor(place_of(batch), SOME_DIMS)


def needs_no_constructor(context: Context, module: Instance, method: str) -> bool:
    if method not in _WITHOUT_CONSTRUCTOR:
        return False
    return method in layers.MOVE_METHODS or not classes.lineage(context, module.cls).method(method)


def force(context: Context, module: Instance) -> None:
    """Run a constructor that has been put off, then any move that came after it."""
    call, module.pending = module.pending, None
    if call is None:
        return
    moved, frame = place_of(module), context.frame
    was_moved = moved.kind is not Kind.HOST
    constructor = classes.lineage(context, module.cls).method("__init__")
    with context.detached(frame):
        context.frame = Frame(frame.scope, call.site.activation, call.site.fragment)
        if constructor:
            counted, context.inlined = context.inlined, {}
            functions.call(context, constructor, call, module)
            context.inlined = counted
        if was_moved:
            move(context, module, moved, None)


def inherited_constructor(context: Context, instance: Instance, call: Call) -> None:
    """`__init__` of a library's base class, which registers any modules that it is given."""
    context.state.write(instance.cells, Slot.STATE, NONE)
    if instance.is_module and any(name.endswith(tuple(layers.CONTAINERS)) for name in _libraries(context, instance)):
        for value, _ in call.arguments:
            for member in containers.content(context, value).values if type(value) is Collection else [value]:
                adopt(context, instance, member)
    else:
        escapes.escape_arguments(context, call)
    if "device" in call.keywords or call.more_keywords or call.more_positional:
        forget_place(context, instance)


def _libraries(context: Context, instance: Instance) -> list[str]:
    return classes.lineage(context, instance.cls).libraries if instance.cls else []


def adopt(context: Context, module: Instance, child: Value) -> None:
    """Register a child under a name that is not known."""
    force(context, module)
    children = module.cells.get(Slot.CHILDREN)
    if type(children) is Mapping:
        containers.store(context, children, None, child)
    elif type(children) is Collection:
        containers.append(context, children, Items((child,), True))
    else:
        context.state.write(module.cells, Slot.CHILDREN, containers.collection(context, [child], False))


def move(context: Context, module: Instance, device: Device, site: Site | None) -> list[LeftBehind]:
    """Move a module in place. Gives what stayed behind in its own plain containers."""
    plain: list[tuple[Instance, str, Collection | Mapping]] = []
    _move_tree(context, module, device, site, set(), plain)
    left: list[LeftBehind] = []
    for owner, name, holder in plain:
        members = [] if may_be_host(device) else _still_on_host(holder, 3)
        if members and owner is module:
            left.append(LeftBehind(name, holder, members))
        if members:
            escapes.weaken(context, holder)  # one finding at the attribute says it all
    return left


def _move_tree(
    context: Context,
    value: Value,
    device: Device,
    site: Site | None,
    seen: set[Value],
    plain: list[tuple[Instance, str, Collection | Mapping]],
) -> Value:
    """Move a registered value, and give what its owner holds afterwards."""
    if type(value) is Tensor:
        return Tensor(device, value.ndim, None, value.role) if value.role in REGISTERED else value
    if type(value) is Either:
        then, otherwise = (
            _move_tree(context, side, device, site, seen, plain) for side in (value.then, value.otherwise)
        )
        return (
            value if then is value.then and otherwise is value.otherwise else Either(value.condition, then, otherwise)
        )
    if type(value) is Items:
        return Items(tuple(_move_tree(context, item, device, site, seen, plain) for item in value.values), value.exact)
    if type(value) is Opaque and site is not None:
        context.state.write(value.cells, Slot.PLACE, DeviceValue(UNKNOWN_DEVICE))
    if type(value) is not Instance or not value.is_module or value in seen:
        return value
    seen.add(value)
    if Slot.HOOKED in value.cells:
        device = UNKNOWN_DEVICE
    hooked = value.cls is not None and _has_move_hook(context, value)
    if site is not None:
        optimizers.note_move(context, value, device, site, is_custom=hooked)
        if device.kind in (Kind.UNKNOWN, Kind.FOLLOWS):
            placement.note_moved(place_of(value))
    write = context.state.write
    for key, held in list(value.cells.items()):
        if key is Slot.CHILDREN and isinstance(held, Collection | Mapping):
            for name, child in list(held.cells.items()):
                write(held.cells, name, _move_tree(context, child, device, site, seen, plain))
        elif not isinstance(key, str) or type(held) is Const:
            continue
        elif (moved := _move_tree(context, held, device, site, seen, plain)) is not held:
            write(value.cells, key, moved)
        elif hooked:
            if not getattr(held, "is_module", False):
                escapes.weaken(context, held)
            write(value.cells, key, escapes.weakened(held))
        elif isinstance(held, Collection | Mapping):
            plain.append((value, key, held))
    write(value.cells, Slot.PLACE, DeviceValue(device))
    if Slot.UNMOVED in value.cells:
        write(value.cells, Slot.UNMOVED, NONE)
    return value


def _has_move_hook(context: Context, module: Instance) -> bool:
    lineage = classes.lineage(context, module.cls)
    return lineage.has_unknown_base or any(lineage.method(name) for name in layers.MOVE_HOOKS)


def _still_on_host(value: Value, depth: int) -> list[Instance | Tensor]:
    if type(value) is Instance:
        return [value] if value.is_module and may_be_host(place_of(value)) else []
    if type(value) is Tensor:
        return [value] if value.role is TensorRole.PARAMETER and may_be_host(value.device) else []
    if type(value) is Either:
        inner = list(joins.options(value))
    elif isinstance(value, Collection | Mapping) and depth:
        inner = list(value.items.values if isinstance(value, Collection) else containers.values_of(value).values)
    else:
        return []
    return [member for part in inner for member in _still_on_host(part, depth - 1)]


def run_forward(context: Context, module: Instance, call: Call) -> Value:
    if module.species is Species.WRAPPER:
        return wrappers.call(context, module, call)
    if type(trace := module.cells.get(traces.CAPTURED)) is Const:
        return traces.call(context, module, trace.value, call)
    if module.cls is None:
        result = layer_calls.call(context, module, call)
    else:
        lineage = classes.lineage(context, module.cls)
        forward = lineage.method("forward") or lineage.method("__call__")
        if forward:
            result = functions.call(context, forward, call, module)
        else:
            force(context, module)
            result = layer_calls.call(context, module, call)
    note_evaluation(context, module, call, result)
    return result


def set_mode(context: Context, module: Instance | Opaque, call: Call) -> None:
    evaluating = call.name == "eval" or call.constant(0, "mode") is False
    module.cells.setdefault(Slot.EVALUATING, NONE)
    context.state.write(module.cells, Slot.EVALUATING, Const(True, call.site) if evaluating else NONE)


def note_evaluation(context: Context, module: Instance | Opaque, call: Call, result: Value) -> None:
    mode = module.cells.get(Slot.EVALUATING)
    if type(mode) is Const and mode.site and context.grad and isinstance(result, Tensor | Opaque):
        if not call.site.activation.under_forward:
            result.graph = graphs.as_evaluated(context, result.graph)
            context.emit(EvaluationCall(call.site, mode.site, result.graph))


def method(context: Context, module: Instance, call: Call) -> Value:
    name, children = call.name, module.cells.get(Slot.CHILDREN)
    if name in layers.MOVE_METHODS:
        return _move_method(context, module, call)
    if name in libraries.MODEL_ENTRY_POINTS and (name != "generate" or module.cls is None):
        return run_forward(context, module, call)
    if name in ("parameters", "named_parameters"):
        return Parameters(module) if name == "parameters" else Opaque()
    if name in ("eval", "train"):
        set_mode(context, module, call)
    elif name == "requires_grad_":
        graphs.note_frozen(context)
    elif name == "apply":
        escapes.expose(context, module)
    elif name == "type":
        move(context, module, UNKNOWN_DEVICE, None)
    elif name in ("register_buffer", "register_parameter", "add_module", "register_module"):
        _register(context, module, call)
    elif name == "state_dict":
        return StateDict(
            call.site, module.species is Species.WRAPPER if wrappers.keys_known(module) else None, place_of(module)
        )
    elif name == "load_state_dict":
        checkpoints.restore(context, module, call)
    elif name == "register_forward_pre_hook":  # it may move the inputs, or the weights
        move(context, module, UNKNOWN_DEVICE, None)
        context.state.write(module.cells, Slot.HOOKED, NONE)
    elif name == "save":
        traces.note_saved(context, module, call.site)
    elif name in ("append", "insert", "extend", "update") and call.positional:
        last = call.positional[-1].value
        added: tuple[Value, ...] = (last,)
        if name in ("extend", "update"):
            added = (containers.values_of(last) if type(last) is Mapping else containers.content(context, last)).values
        for child in added:
            adopt(context, module, child)
    elif type(children) is Mapping and name in ("items", "values", "keys"):
        return containers.dictionary_method(context, children, call)
    elif name not in layers.MODULE_ATTRIBUTES:
        escapes.escape_arguments(context, call)
        escapes.expose(context, module)
        return Opaque(name, graph=graphs.through_object(context, name, call))
    elif name in ("children", "modules", "named_children", "named_modules"):
        escapes.expose(context, module)
        _lose_track_of_parts(context, module)
    return module if name in layers.MODULE_RETURNS_SELF else Opaque(name)


def _lose_track_of_parts(context: Context, module: Instance) -> None:
    function = context.frame.function
    text = function.text if function else context.text
    if ".to(" in text or ".cuda(" in text:
        escapes.weaken(context, module)


def _move_method(context: Context, module: Instance, call: Call) -> Value:
    target, given = placement.move_target(context, call)
    if target is not None:
        first = len(context.events)
        if module.weighted or module.cls or Slot.CHILDREN in module.cells or not module.library:
            placement.placed(context, call.site, target, given)  # a layer without tensors moves nothing
        if any(not getattr(event, "guarded", True) for event in context.events[first:]):
            context.survey.moves_model_to_cuda |= not call.site.activation.in_layer
        move(context, module, target, call.site)
        if not may_be_placed(target):
            optimizers.note_retreat(context)
    return module


def _register(context: Context, module: Instance, call: Call) -> None:
    name, value = call.constant(0, "name"), call.value(1, "tensor", "param", "module") or NONE
    if call.name in ("register_buffer", "register_parameter") and not joins.is_none(value):
        role = TensorRole.BUFFER if call.name == "register_buffer" else TensorRole.PARAMETER
        tensor = meetings.as_tensor(value)
        escapes.used_on_host(tensor)
        registered = Tensor(tensor.device, tensor.ndim, role=role)
        # One that may be None stays so.
        value = registered if type(value) is Tensor else Either(atom(), registered, NONE)
    if isinstance(name, str):
        attributes.store(context, module, name, value if not joins.is_none(value) else Opaque(name), call.site)
    else:
        adopt(context, module, value)
