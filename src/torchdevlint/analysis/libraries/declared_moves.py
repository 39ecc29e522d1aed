"""The functions that the settings list under `moves`."""

from __future__ import annotations

from pathlib import PurePath

from torchdevlint import ir
from torchdevlint.analysis.core import contents, escapes, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.core.models import model_of
from torchdevlint.analysis.tensors import moves, placement, unmoved
from torchdevlint.domain import values
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Argument, Call, Either, External, Instance, ObjectKind, Opaque, Value

_DEEPEST_CONTAINER = 4


def call(context: Context, callee: Value, call: Call) -> Value | None:
    """None for any other call."""
    if not any(name in context.checked.declared.moves for name in _names(callee, call)):
        return None
    given = call.get(1, "device")
    first = call.get(0) or next((each for each in call.arguments if each is not given), None)
    if first is None:
        return None
    device = (placement.to_device(context, given) if given else None) or UNKNOWN_DEVICE
    placement.placed(context, call.site, device, given)
    move = Call(call.site, [given or Argument(Opaque(), call.site)], name="to")
    result = _moved(context, first.value, device, move, _DEEPEST_CONTAINER)
    if isinstance(first.value, values.Collection | values.Mapping):
        escapes.weaken(context, first.value)  # it may have been updated in place
    return result


def _names(callee: Value, call: Call) -> list[str]:
    """As the file imports it, and by each end of the path to its definition."""
    written = ir.callee_path(call.site.node) if type(call.site.node) is ir.Call else ""
    names = [call.site.file.usage.resolve(written)]
    if type(callee) is External:
        names.append(callee.name)
    elif type(callee) is Function:
        parts = [part for part in PurePath(callee.file.path).with_suffix("").parts if part != "__init__"]
        names += (".".join([*parts[start:], callee.name]) for start in range(len(parts)))
    return names


def _moved(context: Context, value: Value, device: Device, move: Call, depth: int) -> Value:
    def each(member: Value) -> Value:
        return _moved(context, member, device, move, depth - 1) if depth else Opaque()

    if isinstance(value, Tensor | Opaque):
        placement.note_moved(joins.device_of(value))
        unmoved.note_move(context, joins.device_of(value), device)
        if type(value) is Opaque:
            escapes.excuse_model(value)  # it may be a model, which moves in place
        return moves.converted(value, device)
    if type(value) is Instance:
        is_plain = value.kind is ObjectKind.PLAIN
        return Opaque("", device) if is_plain else model_of(value).method(context, value, move)
    if type(value) is Either:
        return joins.join(value.condition, each(value.then), each(value.otherwise))
    return contents.rebuilt(value, each, context.tick())
