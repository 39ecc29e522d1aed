"""Where a module, a batch or another object that moves in place is."""

from torchdevlint.analysis.core import contents, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Kind, Why, may_be_placed, unknown
from torchdevlint.domain.tensors import DeviceValue
from torchdevlint.domain.values import Instance, Opaque, Slot


def place_of(owner: Instance | Opaque) -> Device:
    held = owner.cells.get(Slot.PLACE)
    if type(held) is DeviceValue:
        return held.device
    return owner.device if isinstance(owner, Opaque) else UNKNOWN_DEVICE


def place_of_weights(owner: Instance | Opaque) -> Device:
    """A module that is made around a moved one has no weights on the CPU, unless it adds some."""
    own = place_of(owner)
    if type(owner) is not Instance or own.kind is not Kind.HOST:
        return own
    given = [each for value, _ in owner.pending.arguments for each in joins.options(value)] if owner.pending else []
    held = [*given, *(each for part in contents.submodules(owner) for each in contents.held_by(part))]
    has_moved_part = any(isinstance(each, Instance | Opaque) and may_be_placed(place_of(each)) for each in held)
    return unknown(Why.MEMBERS) if has_moved_part else own


def place(context: Context, owner: Instance | Opaque, device: Device) -> None:
    """A new object's place is logged too: on a path where the object was never made, it has none."""
    context.state.write(owner.cells, Slot.PLACE, DeviceValue(device))


def born_on(device: Device, made: Instance) -> Instance:
    """Unlike `place`, this is never undone."""
    made.cells[Slot.PLACE] = DeviceValue(device)
    return made


def forget_place(context: Context, owner: Instance | Opaque) -> None:
    place(context, owner, unknown(Why.ESCAPED))
