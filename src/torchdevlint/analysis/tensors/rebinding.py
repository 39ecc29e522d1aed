"""`tensor.data = ...`, the one way to move a tensor in place."""

from torchdevlint.analysis.core import escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.devices import Device, Kind, is_alike, may_be_host, may_be_placed
from torchdevlint.domain.tensors import Tensor, TensorRole
from torchdevlint.domain.values import Collection, Either, Instance, Items, Mapping, Opaque, Value


def replace_data(context: Context, owner: Tensor | Opaque, data: Value) -> None:
    old, new = joins.device_of(owner), joins.device_of(joins.narrow(data))
    if old == new or is_alike(old, new) or old.kind is new.kind is Kind.HOST:
        return
    if isinstance(owner, Opaque):
        is_own_copy = any(source is owner or owner in source.sources for source in getattr(data, "sources", ()))
        if (is_own_copy or owner.known_tensor()) and (may_be_placed(new) or new.kind is Kind.HOST):
            places.place(context, owner, new)
    elif may_be_host(old) or may_be_host(new) or may_be_placed(new):
        _move_everywhere(context, owner, new)


def _move_everywhere(context: Context, tensor: Tensor, device: Device) -> None:
    moved = Tensor(device, tensor.ndim, tensor.graph, tensor.role)
    tables = [context.frame.scope.module.cells, *(frame.scope.cells for frame in context.frame.chain())]
    start = Items(tuple(value for cells in tables for value in cells.values()), False)
    is_weight = tensor.role is TensorRole.PARAMETER
    for holder in escapes.reachable(start):
        if isinstance(holder, Collection | Mapping | Instance):
            tables.append(holder.cells)
        # A layer's weights have no values of their own, only the layer's place. Its other weights may have stayed.
        if is_weight and type(holder) is Instance and places.place_of(holder) is tensor.device:
            places.forget_place(context, holder)
            escapes.weaken(context, holder)
    for cells in tables:
        for key, held in list(cells.items()):
            if (replaced := _replaced(held, tensor, moved)) is not held:
                context.state.write(cells, key, replaced)


def _replaced(value: Value, old: Tensor, new: Tensor) -> Value:
    if type(value) is Items and old in value.values:
        return Items(tuple(new if item is old else item for item in value.values), value.exact, value.leading)
    if type(value) is Either and old in joins.options(value):
        return Either(value.condition, _replaced(value.then, old, new), _replaced(value.otherwise, old, new))
    return new if value is old else value
