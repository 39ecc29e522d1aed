"""The attributes and methods of a tensor, a shape and a NumPy array."""

from torchdevlint import ir
from torchdevlint.analysis.core import escapes
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Method
from torchdevlint.analysis.core.models import KINDS
from torchdevlint.analysis.interpreter import python_values
from torchdevlint.analysis.tensors import (
    arithmetic,
    autograd,
    doubles,
    factories,
    host_results,
    host_uses,
    mixing,
    moves,
    placement,
    rebinding,
    tensor_items,
    unmoved,
)
from torchdevlint.domain.devices import UNKNOWN_DEVICE, leaves
from torchdevlint.domain.events import LostLeaf
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import REGISTERED, Parameters, Shape, Tensor, TensorRole
from torchdevlint.domain.values import NONE, Argument, Call, Const, Items, Opaque, Value
from torchdevlint.semantics import layers, operators

SAME_TENSOR = frozenset({"T", "mT", "H", "mH", "real", "imag", "values", "indices"})
DETACHED = frozenset({"data", "grad"})
PLACE_TESTS = frozenset({"is_cuda", "is_mps", "is_xpu", "is_cpu"})
MOVES = layers.MOVE_METHODS - {"to_empty"}
_NEW = frozenset({"new", "new_tensor", *(f"new_{name}" for name in operators.NEW_METHODS)})
KINDS[Shape] = python_values.INERT.but(
    item=lambda _, shape, indices, node: Shape(None) if indices == [None] else Opaque()
)
KINDS[Parameters] = python_values.INERT.but(iterate=lambda _, parameters: Items((parameters,), False))


def _attribute(context: Context, tensor: Tensor, name: str, node: ir.Attribute, called: bool) -> Value:
    if called:
        return Method(tensor, name)
    if name == "shape":
        placement.read_shape(context, tensor.device)
        return Shape(tensor.ndim)
    if name == "device":
        return placement.read_device(context, tensor.device)
    if name in PLACE_TESTS:
        return placement.test_device(context, tensor.device, name)
    if name in SAME_TENSOR:
        return Tensor(tensor.device, tensor.ndim, tensor.graph)
    if name == "grad" and (move := tensor.move) and moves.loses_leaf(move):
        context.emit(LostLeaf(context.site(node), move, in_optimizer=False, grad_is_read=True))
    if name in DETACHED:
        return Tensor(tensor.device, tensor.ndim)
    if name == "dtype":
        return placement.DTYPE_OF_TENSOR
    return Opaque(name)


def method(context: Context, tensor: Tensor, call: Call) -> Value:
    result = _method(context, tensor, call)
    if type(result) is Tensor:
        doubles.after_method(context, tensor, call, result)
    return result


def _method(context: Context, tensor: Tensor, call: Call) -> Value:
    name, receiver = call.name, Argument(tensor, call.receiver)
    if name in MOVES:
        return moves.move(context, tensor, call)
    if name == "size":
        placement.read_shape(context, tensor.device)
        return Opaque() if call.arguments else Shape(tensor.ndim)
    if name == "type":
        return moves.cast(context, tensor, call)
    if name == "type_as":
        device = mixing.as_tensor(call.value(0, "other") or Opaque()).device
        placement.read_device(context, device)
        placement.note_moved(tensor.device)
        unmoved.note_move(context, tensor.device, UNKNOWN_DEVICE)
        return Tensor(device, tensor.ndim, tensor.graph)
    if name in _NEW:
        return factories.new_like(context, tensor, call)
    if name == "backward":
        autograd.backward(context, receiver, call)
        return NONE
    if name == "requires_grad_" and tensor.role in REGISTERED:
        autograd.note_store(context, "requires_grad", call.value(0, "requires_grad") or Const(True))
        return tensor
    if name == "detach_" and type(variable := call.receiver.node) is ir.Name:
        context.bind(variable.name, Tensor(tensor.device, tensor.ndim))
    if name == "requires_grad_" and call.constant(0, "requires_grad") is not False:
        was_plain = getattr(tensor.move and tensor.move.value, "role", TensorRole.PLAIN) is TensorRole.PLAIN
        return Tensor(tensor.device, tensor.ndim, tensor.graph, TensorRole.LEAF if was_plain else tensor.role)
    if name == "get_device":
        return placement.read_device(context, tensor.device, surely_tensor=False)
    if name in ("numpy", "pin_memory", *operators.HOST_READS):
        return host_uses.method(context, receiver, call)
    if name == "copy_":
        if source := call.get(0, "src"):
            host_results.note_fill(context, tensor, source)
        return Tensor(tensor.device, tensor.ndim, tensor.graph)
    if signature := operators.signature(f"Tensor.{name}"):
        return arithmetic.operator_call(context, call.with_positional([receiver, *call.positional]), signature)
    return Opaque(name)


def _store(context: Context, tensor: Tensor, name: str, value: Value, site: Site) -> None:
    autograd.note_store(context, name, value)
    if name == "data":  # `t.data = t.data.to(device)` moves it in place
        for origin in filter(None, (leaf.origin for leaf in leaves(tensor.device))):
            origin.excused |= not origin.has_failed
        rebinding.replace_data(context, tensor, value)
    escapes.escape(context, value)


KINDS[Tensor] = python_values.INERT.but(
    attribute=_attribute,
    store=_store,
    method=method,
    item=tensor_items.item,
    store_item=tensor_items.store_item,
    iterate=tensor_items.iterate,
)
