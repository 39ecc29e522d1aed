"""Where a module, a batch or another object that moves in place is."""

from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Why, unknown
from torchdevlint.domain.tensors import DeviceValue
from torchdevlint.domain.values import Instance, Opaque, Slot


def place_of(owner: Instance | Opaque) -> Device:
    held = owner.cells.get(Slot.PLACE)
    if type(held) is DeviceValue:
        return held.device
    return owner.device if isinstance(owner, Opaque) else UNKNOWN_DEVICE


def place(context: Context, owner: Instance | Opaque, device: Device) -> None:
    """A new object's place is logged too: on a path where the object was never made, it has none."""
    context.state.write(owner.cells, Slot.PLACE, DeviceValue(device))


def born_on(device: Device, made: Instance) -> Instance:
    """Unlike `place`, this is never undone."""
    made.cells[Slot.PLACE] = DeviceValue(device)
    return made


def forget_place(context: Context, owner: Instance | Opaque) -> None:
    place(context, owner, unknown(Why.ESCAPED))
