"""Models that move after their optimizer was built."""

from torchdevlint import ir
from torchdevlint.analysis.core import contents, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.devices import Device, Kind, may_be_host, may_be_placed
from torchdevlint.domain.events import LateMove
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import NONE, Const, Instance, Items, Opaque, Slot


def note_move(
    context: Context, model: Instance | Opaque, target: Device, site: Site, *, is_custom: bool = False
) -> None:
    """Called before the move takes effect."""
    linked = model.cells.get(Slot.OPTIMIZERS)
    if type(linked) is not Items:
        return
    before = places.place_of(model)
    was_on_host = may_be_host(before) if isinstance(model, Instance) else before.kind in (Kind.FOLLOWS, Kind.UNKNOWN)
    if context.mode.is_one_of_several and before.split and may_be_placed(before):
        was_on_host = False  # an earlier move reached it on just those paths where it was the one in use
    wrapped_at = contents.noted(model, Slot.UNMOVED)
    was_on_host |= wrapped_at is not None
    for optimizer in linked.values:
        if type(optimizer) is not Instance:
            continue
        stranded = optimizer.cells[Slot.STRANDED]
        if not may_be_placed(target):
            # Leaving the GPU is for saving or evaluation; the state stays where the model will return.
            context.state.write(optimizer.cells, Slot.STRANDED, NONE)
            if not was_on_host or target.kind is not Kind.HOST:
                context.state.write(model.cells, Slot.OPTIMIZERS, NONE)
        elif was_on_host and joins.is_none(stranded) and (isinstance(model, Instance) or _is_first_move(model, site)):
            state = joins.marked_at(optimizer.cells[Slot.STATE]) if isinstance(model, Instance) else None
            if wrapped_at and wrapped_at < optimizer.created and not state:
                continue  # with one GPU the wrap was the move, and with several only state can be left behind
            stepped = joins.marked_at(optimizer.cells[Slot.STEPPED]) is not None
            event = context.emit(LateMove(site, optimizer.site, state, stepped, is_custom=is_custom))
            context.facts.late_moves.append(event)
            context.state.write(optimizer.cells, Slot.STRANDED, Const(event, site))


def note_optimizer(context: Context, site: Site) -> None:
    """A new one is built, perhaps because the model has moved."""
    names = set(map(ir.dotted, ir.targets_of(site.node))) - {None}
    for event in context.facts.late_moves:
        if not event.step and event.site.activation is site.activation and ir.leads_to(event.site.node, site.node):
            event.is_rebuilt |= not names.isdisjoint(map(ir.dotted, ir.targets_of(event.optimizer.node)))


def note_retreat(context: Context) -> None:
    """Some module leaves its device, and may be a part of any model that has moved."""
    for event in context.facts.late_moves:
        event.undone |= event.site.activation.entry is context.frame.activation.entry


def _is_first_move(model: Opaque, site: Site) -> bool:
    """A helper in another file that makes sure of an unknown model's device most likely finds it there."""
    return Slot.PLACE not in model.cells and site.is_checked
