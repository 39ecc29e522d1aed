"""CPU tensors that a function fills from its inputs and hands back. Slices copy across devices, so that runs."""

from __future__ import annotations

from torchdevlint.analysis import joins, meetings, remedies
from torchdevlint.analysis.context import Context
from torchdevlint.domain.devices import Cause, Kind, leaves
from torchdevlint.domain.events import HostResult, Move
from torchdevlint.domain.values import Argument, Opaque, Tensor


def note_fill(context: Context, holder: Tensor, stored: Argument) -> None:
    origin, value = holder.device.origin, joins.narrow(stored.value)
    source = joins.device_of(value)
    if origin is None or origin.cause is not Cause.FACTORY or origin.filled or source.kind is not Kind.FOLLOWS:
        return
    if origin.moment and origin.site.activation is context.frame.activation and meetings.is_reachable(context, ()):
        like = remedies.tensors_on(source, origin.moment.variables, context.frame.parameters)
        presumed = [value] if type(value) is Opaque else []
        held = (origin.moment.variables[name] for name in like)
        has_tensor = any(type(each) is not Opaque or each.known_tensor(as_operand=True) for each in held)
        if has_tensor or context.frame.activation.in_layer:
            origin.filled = HostResult(origin.site, origin, stored.site, source, like, presumed)


def note_return(context: Context, returned: Argument) -> None:
    for part in meetings.parts_of(returned):
        for leaf in leaves(part.device):
            if leaf.kind is Kind.HOST and leaf.origin and (event := leaf.origin.filled) and event.returned is None:
                event.returned = returned.site
                context.emit(event)


def is_fault(context: Context, event: HostResult) -> bool:
    entry = event.site.activation.entry
    if event.source.anchor is None or not event.source.anchor.may_be_on_gpu(entry) or event.origin.excused:
        return False
    moved = (leaves(joins.device_of(move.value)) for move in context.events if isinstance(move, Move))
    is_moved = any(leaf.origin and leaf.origin.site.node is event.site.node for found in moved for leaf in found)
    is_tensor = all(value.known_tensor(as_operand=True) for value in event.presumed)
    return is_tensor and event.site.is_checked and not is_moved and not event.origin.moved
