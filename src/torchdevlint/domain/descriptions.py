"""What the analysis knows of a value, in words."""

from typing import NamedTuple

from torchdevlint.domain.devices import Cause, Device, Kind, Why, leaves
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import Collection, Const, Either, Instance, Opaque, Slot, Value

_PRESUMED = "presumably cpu"
_OTHER_SIDE = (Why.NO_MODEL, Why.WITHOUT_GPU)


def describe(value: Value) -> str:
    if type(value) is Tensor:
        return f"Tensor({describe_device(value.device)})"
    if type(value) is Opaque:
        place = value.cells.get(Slot.PLACE)
        device = describe_device(place.device if type(place) is DeviceValue else value.device)
        is_known = value.device.kind is not Kind.UNKNOWN or place is not None
        return f"Tensor({device})" if value.known_tensor() else f"Value({device})" if is_known else device
    if type(value) is Instance:
        place, kind = value.cells.get(Slot.PLACE), value.kind.name.capitalize()
        return f"{kind}({describe_device(place.device)})" if type(place) is DeviceValue else kind
    if type(value) is Either:
        return " or ".join(dict.fromkeys((describe(value.then), describe(value.otherwise))))
    if type(value) is Collection:
        return f"[{', '.join(map(describe, value.items.values))}{'' if value.items.exact else ', ...'}]"
    if type(value) is DeviceValue:
        return f"Device({describe_device(value.device)})"
    return repr(value.value) if type(value) is Const else type(value).__name__


def describe_device(device: Device) -> str:
    return " or ".join(dict.fromkeys(map(_describe_leaf, _telling_leaves(device))))


class Words(NamedTuple):
    brief: str
    full: str
    reason: str | None = None  # why it is not known


def in_words(device: Device, here: Site) -> list[Words]:
    """For users: each device that it may be, with where that was decided."""
    return [_leaf_in_words(leaf, here) for leaf in _telling_leaves(device)]


def _leaf_in_words(device: Device, here: Site) -> Words:
    brief, origin = _describe_leaf(device), device.origin
    if brief == _PRESUMED and device.unmoved:
        origin = device.unmoved
    elif device.kind is Kind.UNKNOWN:
        place = f": {device.lost_at.quoted}" if device.lost_at else ""
        return Words("unknown", f"unknown ({device.why.value}{place})", device.why.value)
    if origin is None or (device.kind is Kind.FOLLOWS and origin is not device.unmoved):
        return Words(brief, brief)
    if origin.cause is Cause.DEFAULT:
        return Words(here.declared.default_device, f"{here.declared.default_device} (the setting `default-device`)")
    if device.kind is Kind.CHOICE:
        brief = f"on {origin.site.quoted}"
    return Words(brief, f"{brief} ({origin.site.where})")


def _telling_leaves(device: Device) -> list[Device]:
    found = leaves(device)
    if any(leaf.kind is Kind.CHOICE for leaf in found):  # its other side is the machine without a GPU
        return [leaf for leaf in found if leaf.kind is not Kind.UNKNOWN or leaf.why not in _OTHER_SIDE]
    return found


def _describe_leaf(device: Device) -> str:
    batch = device.unmoved
    if batch and (batch.is_backed or batch.moved_to) and not (batch.excused or batch.may_come_placed):
        return _PRESUMED
    if device.kind is Kind.GPU:
        return device.family + (f":{device.ordinal}" if isinstance(device.ordinal, int) else "")
    if device.kind is Kind.FOLLOWS:
        return f"follows {(device.variable and device.variable.name) or 'the caller'}"
    if device.kind is Kind.UNKNOWN:
        return f"unknown: {device.why.value}" + (f", {device.lost_at.quoted}" if device.lost_at else "")
    return "cpu" if device.kind is Kind.HOST else "chosen"
