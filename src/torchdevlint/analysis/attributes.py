"""Read and write attributes."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import (
    classes,
    escapes,
    functions,
    graphs,
    imports,
    joins,
    modules,
    optimizers,
    placement,
    process,
    registration,
    replicas,
    wrappers,
)
from torchdevlint.analysis.context import Context
from torchdevlint.analysis.definitions import Bound, ClassValue, Function, Method, ProjectModule, Super
from torchdevlint.domain.conditions import atom, negate
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Anchor, Device, Kind, leaves, may_be_host
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.values import (
    NONE,
    SOME_DIMS,
    Argument,
    Call,
    Collection,
    Const,
    DeviceValue,
    Either,
    External,
    Instance,
    Opaque,
    Shape,
    Slot,
    Species,
    Tensor,
    TensorRole,
    Value,
)
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.semantics import conventions, cuda, layers

_SAME_TENSOR = frozenset({"T", "mT", "H", "mH", "real", "imag", "values", "indices"})
_DETACHED = frozenset({"data", "grad"})
_NOT_TENSORS = frozenset({"dtype", "ndim", "requires_grad", "training", "config", "layout", "grad_fn", "batch_sizes"})
_PLACE_TESTS = frozenset({"is_cuda", "is_mps", "is_xpu", "is_cpu"})
_SHAPE_SIGNS = frozenset({"shape", "dtype", "ndim"})


def load(context: Context, owner: Value, name: str, node: cst.Attribute, *, called: bool = False) -> Value:
    if type(owner) is External:
        value: Value = imports.external(owner.name, name)
        if not called and type(value) is External and value.name in cuda.DEPRECATED:
            process.note_deprecated(context, value.name, node)
        return value
    if name == "param_groups" and isinstance(owner, Instance | Opaque) and not called:
        return optimizers.groups(context)
    if type(owner) is Instance:
        return _of_instance(context, owner, name, node, called)
    if type(owner) is Either:
        return _of_either(context, owner, name, node, called)
    if type(owner) is ProjectModule:
        return imports.member(context, owner, name) or Opaque(name)
    if type(owner) is Super:
        method = classes.lineage(context, _class_of(owner)).method(name, after=owner.owner)
        return _bound(context, method, owner.receiver, node) if method else Method(owner, name)
    if type(owner) is ClassValue:
        if method := classes.lineage(context, owner).method(name):
            return Bound(method, owner) if _has_decorator(method, "classmethod") else method
        return classes.class_attribute(context, owner, name) or Opaque(name)
    if type(owner) is Opaque:
        return _of_opaque(context, owner, name, called)
    if called:
        return Method(owner, name)
    if type(owner) is Tensor:
        return _of_tensor(context, owner, name)
    if type(owner) is Collection and owner.kind == "pair" and name in ("values", "indices"):
        return owner.items.values[name == "indices"]
    if type(owner) is DeviceValue and name in ("type", "index"):
        return DeviceValue(owner.device)
    return Opaque(name)


def _class_of(parent: Super) -> ClassValue:
    receiver = parent.receiver
    found = receiver.cls if type(receiver) is Instance else receiver
    return found if isinstance(found, ClassValue) else parent.owner


def _of_either(context: Context, owner: Either, name: str, node: cst.Attribute, called: bool) -> Value:
    narrowed = joins.narrow(joins.resolve(owner, context.state.facts))
    if type(narrowed) is not Either:
        return load(context, narrowed, name, node, called=called)
    state, sides = context.state, []
    context.reading_either += 1
    for outcome, side in ((True, narrowed.then), (False, narrowed.otherwise)):
        mark = len(state.trail)
        state.assume(narrowed.condition if outcome else negate(narrowed.condition), guards=False)
        sides.append(load(context, side, name, node, called=called))
        state.undo(mark)
    context.reading_either -= 1
    return joins.join(narrowed.condition, *sides)


def _of_tensor(context: Context, tensor: Tensor, name: str) -> Value:
    if name == "shape":
        placement.read_shape(context, tensor.device)
        return Shape(tensor.ndim)
    if name == "device":
        return placement.read_device(context, tensor.device)
    if name in _PLACE_TESTS:
        return placement.test_device(context, tensor.device, name)
    if name in _SAME_TENSOR:
        return Tensor(tensor.device, tensor.ndim, tensor.graph)
    if name in _DETACHED:
        return Tensor(tensor.device, tensor.ndim)
    if name == "dtype":
        return placement.DTYPE_OF_TENSOR
    return Opaque(name)


def _of_opaque(context: Context, owner: Opaque, name: str, called: bool) -> Value:
    known = owner.cells.get(name)
    if called:
        return known if known is not None and type(known) is not Opaque else Method(owner, name)
    device = joins.device_of(owner)
    if name in _SHAPE_SIGNS:
        owner.array_like = True
        if name == "dtype" and device.kind is Kind.UNKNOWN and context.frame.activation.role is not Role.SETUP:
            _follow(context, owner)
        placement.read_shape(context, device)
        if name != "ndim":
            return Shape(None) if name == "shape" else placement.DTYPE_OF_TENSOR
    elif name in _PLACE_TESTS:
        owner.array_like = True
        return placement.test_device(context, device, name)
    elif name == "device" and device.kind is not Kind.UNKNOWN and type(known) is not DeviceValue:
        if known is None or type(known) is Opaque:
            owner.array_like = True
            if owner.known_tensor() or not _is_settings(owner):
                return placement.read_device(context, device, surely_tensor=owner.known_tensor())
    if name == "device" and known is None and device.kind is Kind.UNKNOWN and _is_tensor_like(owner):
        return placement.read_device(context, _follow(context, owner), surely_tensor=owner.known_tensor())
    if name == "device" and known is None and context.frame.activation.call and not _is_named_settings(owner):
        return DeviceValue(UNKNOWN_DEVICE)  # most likely of a tensor that the analysis has lost track of
    if known is None:
        if name in _SAME_TENSOR or name in _DETACHED:
            graph = owner.graph if name in _SAME_TENSOR else None
            return Opaque(name, device, graph, (owner,))
        # Only a bundle that was moved as a whole, or an argument, says where its fields are.
        inherits = name not in _NOT_TENSORS and not may_be_host(device)
        if name == "weight" and (place := _place_of_own_module(context)) and not _is_argument(context, device):
            weight = Opaque(name, place)
            weight.array_like = weight.batched = True
            return weight
        graph = None if name in _NOT_TENSORS else graphs.field_of(owner, name)
        known = owner.cells[name] = Opaque(name, device if inherits else UNKNOWN_DEVICE, graph)
    return known


def _place_of_own_module(context: Context) -> Device | None:
    receiver = context.frame.receiver
    place = modules.place_of(receiver) if type(receiver) is Instance and receiver.is_module else None
    return place if place and place.kind is Kind.FOLLOWS else None


def _is_argument(context: Context, device: Device) -> bool:
    return device.anchor is not None and device.anchor.activation is context.frame.activation.entry


def _is_tensor_like(owner: Opaque) -> bool:
    return owner.known_tensor(as_operand=True) or owner.name in ("weight", "bias", "data", "grad")


def _follow(context: Context, tensor: Opaque) -> Device:
    """A function asks where an unknown tensor is, so that tensor is as good as an argument."""
    asker = context.frame.activation
    if asker.call is None and asker.role is not Role.SCRIPT and Slot.PLACE not in tensor.cells:
        tensor.device = Device(Kind.FOLLOWS, anchor=Anchor("", asker))
    return joins.device_of(tensor)


def _is_named_settings(owner: Opaque) -> bool:
    return _is_settings(owner) or conventions.names_settings(owner.name)


def _is_settings(owner: Opaque) -> bool:
    """`args.device` is a choice, where `x.device` follows a tensor."""
    anchor = owner.device.anchor
    return anchor is not None and (anchor.host_like or owner.name == "self")


def _of_instance(context: Context, owner: Instance, name: str, node: cst.Attribute, called: bool) -> Value:
    if owner.pending and not (called and modules.needs_no_constructor(context, owner, name)):
        modules.force(context, owner)
    value = owner.cells.get(name)
    if context.replica and owner.is_module:
        replicas.note_read(context, owner, name, context.site(node))
    if value is not None:
        return value
    if owner.cls:
        lineage = classes.lineage(context, owner.cls)
        if not (owner.is_module and name in layers.MOVE_METHODS) and (method := lineage.method(name)):
            return _bound(context, method, owner, node)
        if not called and (value := classes.class_attribute(context, owner.cls, name)):
            return value
    if owner.species is Species.WRAPPER and (value := wrappers.attribute(context, owner, name, node, called)):
        return value
    if called:
        return Method(owner, name)
    return _undeclared(context, owner, name)


def _undeclared(context: Context, owner: Instance, name: str) -> Value:
    if name == "__dict__":
        escapes.weaken(context, owner)
    if owner.species is Species.BATCH:
        return Opaque(name) if name == "num_graphs" else modules.batch_field(owner, name)
    if name == "device" and Slot.PLACE in owner.cells:
        return placement.read_device(context, modules.place_of(owner), surely_tensor=False)
    if owner.weighted and name in ("weight", "bias", "running_mean", "running_var"):
        parameter = Tensor(modules.place_of(owner), SOME_DIMS, role=TensorRole.PARAMETER)
        # A bias may be None, and a test of that must stay undecided.
        return parameter if name == "weight" else Either(atom(), parameter, NONE)
    if owner.weighted and name.startswith(("weight_", "bias_")):
        return Tensor(modules.place_of(owner), SOME_DIMS, role=TensorRole.PARAMETER)
    value = owner.cells[name] = Opaque(name)
    return value


def _has_decorator(method: Function, *names: str) -> bool:
    try:
        return any(name in method.fragment.text and name in method.decorators for name in names)
    except UnreadableSourceError:
        return False


def _bound(context: Context, method: Function, receiver: Value, node: cst.Attribute) -> Value:
    if _has_decorator(method, "property", "cached_property"):
        value = functions.call(context, method, Call(context.site(node), []), receiver)
        if type(value) is Opaque and method.name == "device":
            value = Opaque("device")
        return value
    if _has_decorator(method, "staticmethod"):
        return method
    if type(receiver) is Instance and _has_decorator(method, "classmethod"):
        return Bound(method, receiver.cls)
    return Bound(method, receiver)


def store(context: Context, owner: Value, name: str, value: Value, site: Site) -> None:
    if type(owner) is Either:
        for option in joins.options(owner):
            store(context, option, name, value, site)
        return
    if name == "requires_grad" and not (type(value) is Const and value.value):
        graphs.note_frozen(context)
    if type(value) is Opaque and not value.name:
        value.name = name
    if type(owner) is Instance:
        modules.force(context, owner)
        if owner.weighted and name.startswith("weight") and not may_be_host(joins.device_of(value)):
            modules.forget_place(context, owner)
        if owner.is_module:
            value = registration.stored(context, owner, name, value, site)
            if context.replica:
                replicas.note_write(context, owner, name, value, site)
        if context.frame.activation.role is not Role.SETUP:
            owner.cells.setdefault(name, Opaque(name))
        context.state.write(owner.cells, name, value)
    elif type(owner) is Opaque and name != "data":
        if type(value) is Instance and value.is_module:  # from now on it moves with its unknown owner
            escapes.escape(context, value)
            value = Opaque(name)
        owner.cells.setdefault(name, Opaque(name))
        context.state.write(owner.cells, name, value)
        escapes.used_on_host(value)
        graphs.escaped(getattr(value, "graph", None))
    else:
        if type(owner) is Tensor:  # `t.data = t.data.to(device)` moves it in place
            for leaf in leaves(owner.device):
                if leaf.origin and name == "data":
                    leaf.origin.excused = True
        elif type(owner) is ProjectModule and (scope := imports.scope_of(context, owner)):
            context.state.write(scope.cells, name, value)
        escapes.escape(context, value)


def dynamic(context: Context, owner: Argument, name: Value | None) -> Value:
    """`getattr`. A default that it may have is not followed."""
    if type(name) is Const and isinstance(name.value, str) and type(owner.value) is not Instance:
        return Opaque(name.value)
    if type(owner.value) is Instance and type(name) is Const:
        modules.force(context, owner.value)
        found = owner.value.cells.get(name.value)
        return found if isinstance(found, Tensor | Instance) else Opaque(str(name.value))
    return Opaque()
