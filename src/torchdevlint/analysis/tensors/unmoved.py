"""Batches from sources that are not known. They start on the CPU, and stay there until some code moves them."""

from torchdevlint import ir
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain import devices
from torchdevlint.domain.devices import Cause, Device, Kind, Origin, Why
from torchdevlint.domain.history import ancestry
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Opaque, Slot
from torchdevlint.semantics import conventions


def start(context: Context, value: Opaque, site: Site, *, is_backed: bool) -> Opaque:
    """Make this value the whole of a new batch."""
    if value.device.kind in (Kind.UNKNOWN, Kind.FOLLOWS) and not context.default_device:
        origin = devices.presumed_origin(site, Cause.LOADER, is_backed=is_backed)
        origin.bundle, value.device = value, value.device._replace(unmoved=origin)
    return value


def taken_from(context: Context, source: Opaque, element: Opaque) -> None:
    """A loop takes this element. Unless the source is named like a loader, only a move of a part makes it a batch."""
    iterated = context.frame.iterating
    if source.device.unmoved or source.known_tensor() or context.frame.activation.under_forward:
        return
    if Slot.PLACING in source.cells:
        return
    is_loader = conventions.names_loader(source.name)
    if iterated is not None and not iterated.usage.calls_any(("zip",)):
        is_loader |= conventions.names_loader(ir.iterated_name(iterated))
    if node := iterated or (context.frame.statement if is_loader else None):
        is_loader &= not source.name.endswith("batches")  # a project's own generator often places them
        start(context, element, context.site(node), is_backed=is_loader)
        if origin := element.device.unmoved:
            origin.is_named = is_loader


def unpacked(context: Context, result: Opaque, call: ir.Call) -> None:
    """An unknown call gives several values, as a replay buffer does. Only a move of one makes them a batch."""
    is_computed = any(node.from_object or not node.opaque for node in ancestry(result.graph))
    is_told = any(conventions.names_device(each.keyword or ir.last_name(each.value)) for each in call.args)
    if result.device.why is Why.UNKNOWN_CALL and not (is_computed or is_told or context.frame.activation.under_forward):
        start(context, result, context.site(call), is_backed=False)


def origin_of(device: Device) -> Origin | None:
    """The batch, if the value is an unmoved part of one on every path."""
    if not device.split:
        return device.unmoved
    found = devices.leaves(device)
    return found[0].unmoved if all(leaf.unmoved for leaf in found) else None


def note_handled(context: Context, device: Device) -> None:
    """A model moves this input, or has a use for it on the CPU."""
    if (device.kind is not Kind.FOLLOWS or device.unmoved) and context.frame.activation.under_forward:
        for origin in devices.host_origins(device):
            origin.handled_by_model = True


def note_move(context: Context, source: Device, target: Device) -> None:
    note_handled(context, source)
    for leaf in devices.leaves(source):
        if leaf.unmoved and devices.may_be_placed(target):
            leaf.unmoved.moved_to = target
