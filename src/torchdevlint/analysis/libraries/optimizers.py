"""Optimizers and their state."""

from collections.abc import Iterator

from torchdevlint.analysis.core import contents, escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS, KINDS
from torchdevlint.analysis.libraries import checkpoints, late_moves, library_objects
from torchdevlint.analysis.tensors import autograd
from torchdevlint.domain import values
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Kind, may_be_host, may_be_placed
from torchdevlint.domain.events import LostLeaf
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import TRAINABLE, Parameters, Tensor
from torchdevlint.domain.values import NONE, Call, Const, Instance, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import layers

_STATELESS = ("stateless",)


def construct(context: Context, call: Call, name: str) -> Value:
    optimizer = Instance(ObjectKind.OPTIMIZER, call.site, name, created=context.tick())
    has_momentum = call.more_keywords or (call.get(2, "momentum") and call.constant(2, "momentum") != 0)
    if name == "SGD" and not has_momentum:
        optimizer.cells[_STATELESS] = NONE
    optimizer.cells[Slot.STATE] = Const(True, call.site) if name in layers.EAGER_STATE_OPTIMIZERS else NONE
    optimizer.cells[Slot.STEPPED] = optimizer.cells[Slot.STRANDED] = NONE
    late_moves.note_optimizer(context, call.site)
    for trained in _trained(call.value(0, "params") or NONE, 4):
        if type(trained) is Parameters:
            earlier = trained.owner.cells.get(Slot.OPTIMIZERS)
            linked = (*(earlier.values if type(earlier) is values.Items else ()), optimizer)
            context.state.write(trained.owner.cells, Slot.OPTIMIZERS, values.Items(linked, False))
        elif type(trained) is Tensor and (move := trained.move) and may_be_placed(move.target):
            if getattr(move.value, "role", None) in TRAINABLE and may_be_host(joins.device_of(move.value)):
                context.emit(LostLeaf(call.site, move, in_optimizer=True))
    return optimizer


def _trained(value: Value, depth: int) -> Iterator[Value]:
    for option in joins.options(value):
        if isinstance(option, values.Collection | values.Mapping) and depth:
            for item in contents.members(option):
                yield from _trained(item, depth - 1)
        else:
            yield option


def method(context: Context, optimizer: Instance, call: Call) -> Value:
    write = context.state.write
    autograd.note_optimizer_call(context)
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
        if type(value) is Instance and value.kind is ObjectKind.OPTIMIZER:
            _step(context, value, call.site)


def _step(context: Context, optimizer: Instance, site: Site) -> None:
    for option in joins.options(optimizer.cells[Slot.STRANDED]):
        if type(option) is Const and option.value:
            option.value.step = option.value.step or site
    context.state.write(optimizer.cells, Slot.STEPPED, Const(True, site))
    if _STATELESS not in optimizer.cells and joins.is_none(optimizer.cells[Slot.STATE]):
        context.state.write(optimizer.cells, Slot.STATE, Const(True, site))


KINDS[ObjectKind.OPTIMIZER] = library_objects.OBJECT.but(method=method)


@FUNCTIONS.models("torch.nn.utils.clip_grad_norm_")
def _clip(context: Context, call: Call) -> Value:
    """The norm is a tensor beside the parameters."""
    given = call.value(0, "parameters")
    device = places.place_of(given.owner) if type(given) is Parameters else UNKNOWN_DEVICE
    if device.kind is Kind.FOLLOWS:
        device = joins.device_of(library_objects.groups(context))
    return Tensor(device, 0)
