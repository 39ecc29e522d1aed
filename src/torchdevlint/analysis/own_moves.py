"""What a class's hand-written `to` or `cuda` does to the members that its constructor has made."""

from torchdevlint import ir
from torchdevlint.analysis.core import joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function, Lineage
from torchdevlint.analysis.interpreter import classes, functions
from torchdevlint.analysis.libraries import previews, registration
from torchdevlint.domain import signs
from torchdevlint.domain.devices import Cause, Device, Kind, Origin, host_origins, may_be_host
from torchdevlint.domain.events import SkippedLayers
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import REGISTERED, DeviceValue, Move, Tensor
from torchdevlint.domain.values import Argument, Call, Either, Instance, Value


def mover_of(lineage: Lineage) -> Function | None:
    if lineage.has_unknown_base or lineage.method("_apply"):
        return None
    return lineage.method("to") or lineage.method("cuda")


def _is_on_host(value: Value) -> bool:
    if type(value) is Either:
        return any(map(_is_on_host, joins.options(value)))
    if type(value) is Tensor:
        return value.role not in REGISTERED and may_be_host(value.device)
    return joins.is_module(value) and may_be_host(places.place_of(value))


def skipped_members(context: Context, instance: Instance, mover: Function) -> dict[str, Value]:
    """The members that stay on the CPU while the method moves others."""
    before = {name: held for name, held in instance.cells.items() if isinstance(name, str) and _is_on_host(held)}
    if not before or not signs.moves_things(mover.usage):
        return {}
    site = Site(mover.node, context.frame.activation)
    device = DeviceValue(Device(Kind.CHOICE, Origin(site, Cause.EXPLICIT)))
    call = Call(site, [Argument(device, site)] if mover.name == "to" else [])
    with previews.preview(context):
        first = len(context.events)
        functions.run(context, functions.prepare(context, mover, call, instance))
        moves_any = any(type(event) is Move for event in context.events[first:])
        left = {name: held for name, held in before.items() if instance.cells[name] is held and _is_on_host(held)}
    is_selective = moves_any or len(left) < len(before)
    if instance.is_module and _is_written_out(mover.usage):  # `Module.to` leaves plain tensors where they are
        left |= {name: held for name, held in before.items() if type(joins.narrow(held)) is Tensor}
    return {name: held for name, held in left.items() if is_selective and not _is_moved(name, mover.usage)}


def _is_written_out(usage: ir.Usage) -> bool:
    """It names each member that it moves, and leaves nothing to a loop or a helper."""
    return not usage.loops and usage.called <= {"to", "cuda", "super"}


def _is_moved(name: str, usage: ir.Usage) -> bool:
    """A member on which it calls anything, as in a cast or a guarded move, has not been forgotten."""
    return any(ir.names_in(call.path)[:2] == ("self", name) for call in usage.calls)


def leave_behind(context: Context, instance: Instance, mover: Function, skipped: dict[str, Value]) -> None:
    """Skipped layers are reported as they are. A skipped tensor is marked, for the methods to show what it meets."""
    assert isinstance(mover.node, ir.Function)
    site = Site(mover.node.target, context.frame.activation)
    usage = classes.lineage(context, instance.cls).usage
    for name, held in skipped.items():
        member = joins.narrow(held)
        origins = host_origins(joins.device_of(member))
        if type(member) is Tensor and origins and all(each.cause is not Cause.EXPLICIT for each in origins):
            origin = Origin(origins[0].site, Cause.ATTRIBUTE, skipped_by=(site, name))
            context.state.write(instance.cells, name, Tensor(Device(Kind.HOST, origin), member.ndim))
        layers_held = (each for each in joins.options(held) if type(each) is Instance)
        layer = next((each for each in layers_held if registration.holds_weights(context, each)), None)
        used_as = {path.removeprefix(f"self.{name}") for path in usage.callees if path.startswith(f"self.{name}")}
        if layer and used_as & {"", ".forward"} and not used_as & {".to", ".cuda", ".cpu"}:
            context.emit(SkippedLayers(site, name, layer.site))
