"""Send a call of a method that the project does not define to the model of its receiver."""

from __future__ import annotations

from torchdevlint.analysis import (
    arithmetic,
    checkpoints,
    containers,
    escapes,
    factories,
    graphs,
    host_uses,
    joins,
    library_objects,
    meetings,
    modules,
    moves,
    optimizers,
    placement,
    unknown_calls,
)
from torchdevlint.analysis.context import Context
from torchdevlint.analysis.definitions import Super
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.devices import may_be_placed
from torchdevlint.domain.sites import Role
from torchdevlint.domain.values import (
    NONE,
    Argument,
    Array,
    Call,
    Checkpoint,
    Collection,
    Const,
    DeviceValue,
    Flag,
    Instance,
    Mapping,
    Opaque,
    Shape,
    Species,
    Tensor,
    TensorRole,
    Value,
)
from torchdevlint.semantics import layers, operators
from torchdevlint.source.syntax import receiver_of

_MOVES = layers.MOVE_METHODS - {"to_empty"}
_NEW = frozenset({"new", "new_tensor", *(f"new_{name}" for name in operators.NEW_METHODS)})


def call(context: Context, receiver: Value, call: Call) -> Value:
    if type(receiver) is Tensor:
        return _of_tensor(context, receiver, call)
    if type(receiver) is Opaque:
        return _of_opaque(context, receiver, call)
    if type(receiver) is Super:
        return _inherited(context, receiver.receiver, call)
    if type(receiver) is Instance:
        if receiver.is_module:
            return modules.method(context, receiver, call)
        if receiver.species is Species.OPTIMIZER:
            return optimizers.method(context, receiver, call)
        return library_objects.method(context, receiver, call)
    if type(receiver) is Collection:
        return containers.list_method(context, receiver, call)
    if type(receiver) is Mapping:
        return containers.dictionary_method(context, receiver, call)
    if type(receiver) is Checkpoint:
        return checkpoints.method(context, receiver, call)
    if type(receiver) is Array and call.name in ("astype", "reshape", "copy", "transpose", "flatten"):
        return receiver
    if isinstance(receiver, Const | DeviceValue):
        return _of_text(context, receiver, call)
    escapes.escape_arguments(context, call)
    return Opaque(call.name)


def _inherited(context: Context, receiver: Value, call: Call) -> Value:
    if type(receiver) is Instance and call.name == "__init__":
        modules.inherited_constructor(context, receiver, call)
        return NONE
    if type(receiver) is Instance and receiver.is_module and call.name not in ("forward", "__call__"):
        return modules.method(context, receiver, call)
    escapes.escape_arguments(context, call)
    return Opaque(graph=graphs.through_unknown(context, call))


def _of_text(context: Context, text: Const | DeviceValue, call: Call) -> Value:
    first = call.value(0)
    if isinstance(text, Const) and isinstance(text.value, str) and call.name == "format" and first:
        return placement.formatted_device(context, text.value, first, call.site.node) or Opaque()
    if call.name == "startswith" and type(first) is Const and first.site:
        return Flag(atom(gpu=-1 if first.value == "cpu" else 1))
    return Opaque()


def _of_tensor(context: Context, tensor: Tensor, call: Call) -> Value:
    name, receiver = call.name, Argument(tensor, call.site.at(receiver_of(call.site.node)))
    if name in _MOVES:
        return moves.move(context, tensor, call)
    if name == "size":
        placement.read_shape(context, tensor.device)
        return Opaque() if call.arguments else Shape(tensor.ndim)
    if name == "type":
        return moves.cast(context, tensor, call)
    if name == "type_as":
        device = meetings.as_tensor(call.value(0, "other") or Opaque()).device
        placement.read_device(context, device)
        placement.note_moved(tensor.device)
        return Tensor(device, tensor.ndim, tensor.graph)
    if name in _NEW:
        return factories.new_like(context, tensor, call)
    if name == "backward":
        graphs.backward(context, receiver, call)
        return NONE
    if name == "requires_grad_" and call.constant(0, "requires_grad") is not False:
        return Tensor(
            tensor.device,
            tensor.ndim,
            tensor.graph,
            TensorRole.LEAF if tensor.move is None or _was_plain(tensor) else tensor.role,
        )
    if name == "get_device":
        return placement.read_device(context, tensor.device, surely_tensor=False)
    if name in ("numpy", "pin_memory", *operators.HOST_READS):
        return host_uses.method(context, receiver, call)
    if name == "copy_":
        return Tensor(tensor.device, tensor.ndim, tensor.graph)
    if signature := operators.signature(f"Tensor.{name}"):
        return arithmetic.operator_call(context, call.with_positional([receiver, *call.positional]), signature)
    return Opaque(name)


def _was_plain(tensor: Tensor) -> bool:
    source = tensor.move.value if tensor.move else None
    return getattr(source, "role", TensorRole.PLAIN) is TensorRole.PLAIN


def _of_opaque(context: Context, value: Opaque, call: Call) -> Value:
    name = call.name
    if name in _MOVES:
        return moves.move(context, value, call)
    if (name in operators.TENSOR_ONLY and not _looks_like_namespace(name, call)) or _only_tensors_take(value, call):
        value.is_tensor = True
    elif name in operators.TORCH_ONLY or (name in operators.ARRAY_LIKE and call.site.activation.role is Role.FORWARD):
        value.array_like |= not _looks_like_namespace(name, call)
    if name == "backward" and not call.positional:
        graphs.backward(context, Argument(value, call.site.at(receiver_of(call.site.node))), call)
        return NONE
    if name == "size" and call.arguments:
        value.batched = True
    if name in ("numpy", "pin_memory", *operators.HOST_READS):
        return host_uses.method(context, Argument(value, call.site.at(receiver_of(call.site.node))), call)
    is_operator = name in operators.TENSOR_ONLY or name in operators.TORCH_ONLY or name in operators.ARRAY_LIKE
    if value.known_tensor() or (is_operator and not _looks_like_namespace(name, call)):
        stand_in = Tensor(joins.device_of(value), meetings.dims_of(value), value.graph)
        return _as_sure_as(value, name, _of_tensor(context, stand_in, call))
    return unknown_calls.call_method(context, value, call)


def _only_tensors_take(receiver: Opaque, call: Call) -> bool:
    """NumPy says `axis`, and has no arrays on a GPU."""
    if call.name not in operators.ARRAY_LIKE:
        return False
    has_dim = type(call.constant(None, "dim")) is int or "keepdim" in call.keywords
    return (has_dim and not call.positional) or (call.name == "argmax" and may_be_placed(joins.device_of(receiver)))


def _looks_like_namespace(name: str, call: Call) -> bool:
    """`backend.sqrt(x)` and `self.model.sigmoid(x)` take the tensor as an argument."""
    if name not in operators.ALSO_IN_NAMESPACES:
        return False
    first = call.value(0)
    if name == "gather":
        return len(call.arguments) < 2
    return first is not None and (type(first) is not Const or isinstance(first.value, str))


def _as_sure_as(receiver: Opaque, name: str, result: Value) -> Value:
    """The result is no surer to be a tensor than the receiver was."""
    if type(result) is not Tensor or receiver.known_tensor():
        return result
    if name in operators.TORCH_ONLY and name not in operators.KEEP_THEIR_KIND:
        return result
    unsure = Opaque(receiver.name, result.device, result.graph, (receiver,))
    unsure.batched = bool(result.ndim)
    unsure.array_like = name in operators.TORCH_ONLY
    return unsure
