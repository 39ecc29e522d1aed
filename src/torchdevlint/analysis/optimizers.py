"""Optimizers, their state, and models that move after them."""

from __future__ import annotations

import re
from collections.abc import Iterator

import libcst as cst

from torchdevlint.analysis import checkpoints, containers, escapes, graphs, joins, modules
from torchdevlint.analysis.context import Context
from torchdevlint.domain.devices import Anchor, Device, Kind, may_be_host, may_be_placed
from torchdevlint.domain.events import LateMove, LostLeaf
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.values import (
    NONE,
    TRAINABLE,
    Call,
    Collection,
    Const,
    Instance,
    Items,
    Mapping,
    Opaque,
    Parameters,
    Slot,
    Species,
    Tensor,
    Value,
)
from torchdevlint.semantics import layers
from torchdevlint.source import syntax

_BUILT = ("built",)
_STATELESS = ("stateless",)


def construct(context: Context, call: Call, name: str) -> Value:
    optimizer = Instance(Species.OPTIMIZER, call.site, name, created=context.tick())
    frame = context.frame
    optimizer.cells[_BUILT] = Const(
        (
            frame.statement,
            frame.block,
        ),
        call.site,
    )
    if (
        name == "SGD"
        and not call.more_keywords
        and (call.get(2, "momentum") is None or call.constant(2, "momentum") == 0)
    ):
        optimizer.cells[_STATELESS] = NONE
    optimizer.cells[Slot.STATE] = Const(True, call.site) if name in layers.EAGER_STATE_OPTIMIZERS else NONE
    optimizer.cells[Slot.STEPPED] = optimizer.cells[Slot.STRANDED] = NONE
    for trained in _trained(call.value(0, "params") or NONE, 4):
        if type(trained) is Parameters:
            earlier = trained.owner.cells.get(Slot.OPTIMIZERS)
            linked = (*(earlier.values if type(earlier) is Items else ()), optimizer)
            context.state.write(trained.owner.cells, Slot.OPTIMIZERS, Items(linked, False))
        elif type(trained) is Tensor and (move := trained.move) and may_be_placed(move.target):
            if getattr(move.value, "role", None) in TRAINABLE and may_be_host(joins.device_of(move.value)):
                context.emit(LostLeaf(call.site, move, in_optimizer=True))
    return optimizer


def _trained(value: Value, depth: int) -> Iterator[Value]:
    for option in joins.options(value):
        if isinstance(option, Collection | Mapping) and depth:
            items = option.items if isinstance(option, Collection) else containers.values_of(option)
            for item in items.values:
                yield from _trained(item, depth - 1)
        else:
            yield option


def groups(context: Context) -> Value:
    """`param_groups`. Outside a script, its parameters are wherever the caller keeps the model."""
    entry = context.frame.activation.entry
    if entry.role is Role.SCRIPT:
        return Opaque()
    return Opaque(device=Device(Kind.FOLLOWS, anchor=Anchor("", entry, is_module=True)))


def note_move(
    context: Context, model: Instance | Opaque, target: Device, site: Site, *, is_custom: bool = False
) -> None:
    """Called before the move takes effect."""
    linked = model.cells.get(Slot.OPTIMIZERS)
    if type(linked) is not Items:
        return
    before = modules.place_of(model)
    was_on_host = may_be_host(before) if isinstance(model, Instance) else before.kind in (Kind.FOLLOWS, Kind.UNKNOWN)
    wrapped = model.cells.get(Slot.UNMOVED)
    wrapped_at = wrapped.value if type(wrapped) is Const else None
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
            state = _marked(optimizer.cells[Slot.STATE]) if isinstance(model, Instance) else None
            if wrapped_at and wrapped_at < optimizer.created and not state:
                continue  # with one GPU the wrap was the move, and with several only state can be left behind
            stepped = _marked(optimizer.cells[Slot.STEPPED]) is not None
            event = context.emit(LateMove(site, optimizer.site, state, None, stepped, is_custom=is_custom))
            context.survey.late_moves.append(event)
            if not stepped:  # steps on the CPU came with inputs on the CPU
                _plan_reorder(context, event, optimizer)
            context.state.write(optimizer.cells, Slot.STRANDED, Const(event, site))


def note_retreat(context: Context) -> None:
    """Some module leaves its device, and may be a part of any model that has moved."""
    for event in context.survey.late_moves:
        event.undone |= event.site.activation.entry is context.frame.activation.entry


def _is_first_move(model: Opaque, site: Site) -> bool:
    """A helper in another file that makes sure of an unknown model's device most likely finds it there."""
    return Slot.PLACE not in model.cells and site.is_checked


def _marked(value: Value) -> Site | None:
    return next((option.site for option in joins.options(value) if type(option) is Const and option.site), None)


def _plan_reorder(context: Context, event: LateMove, optimizer: Instance) -> None:
    """Find the two statements, if the move is a statement of its own in the optimizer's block."""
    built, frame = optimizer.cells[_BUILT], context.frame
    assert type(built) is Const and built.site is not None
    statement, block = built.value
    moving = frame.statement
    if built.site.activation is not frame.activation or block is not frame.block or moving is statement:
        return
    if not all(isinstance(line, cst.SimpleStatementLine) and len(line.body) == 1 for line in (statement, moving)):
        return
    assert isinstance(moving, cst.SimpleStatementLine)
    whole, model = moving.body[0], syntax.dotted(syntax.receiver_of(event.site.node))
    targets = [syntax.dotted(target.target) for target in whole.targets] if isinstance(whole, cst.Assign) else [model]
    if getattr(whole, "value", None) is not event.site.node or model is None or targets != [model]:
        return
    event.reorder = (event.site.at(moving), built.site.at(statement))


def method(context: Context, optimizer: Instance, call: Call) -> Value:
    write = context.state.write
    graphs.note_optimizer_call(context)
    if call.name == "step":
        _step(context, optimizer, call.site)
    elif call.name == "load_state_dict":
        checkpoints.restore(context, optimizer, call)
        write(optimizer.cells, Slot.STRANDED, NONE)  # the state goes to wherever the parameters are now
        if _STATELESS not in optimizer.cells:
            write(optimizer.cells, Slot.STATE, Const(True, call.site))
    elif call.name not in ("zero_grad", "state_dict"):
        escapes.escape_arguments(context, call)
    return Opaque()


def step_arguments(context: Context, call: Call) -> None:
    """`scaler.step(optimizer)`."""
    for value, _ in call.positional:
        if type(value) is Instance and value.species is Species.OPTIMIZER:
            _step(context, value, call.site)


def _step(context: Context, optimizer: Instance, site: Site) -> None:
    for option in joins.options(optimizer.cells[Slot.STRANDED]):
        if type(option) is Const and option.value and not _state_moved_by_hand(context):
            option.value.step = option.value.step or site
    context.state.write(optimizer.cells, Slot.STEPPED, Const(True, site))
    if _STATELESS not in optimizer.cells and joins.is_none(optimizer.cells[Slot.STATE]):
        context.state.write(optimizer.cells, Slot.STATE, Const(True, site))


def _state_moved_by_hand(context: Context) -> bool:
    return any(re.search(r"\.state(\.values|\.items|\[)", scope.file.text) for scope in context.scopes.values())
