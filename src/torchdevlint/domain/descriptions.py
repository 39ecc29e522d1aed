"""What the analysis knows of a value, in words."""

from __future__ import annotations

from torchdevlint.domain.devices import Device, Kind, Why, leaves
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import Collection, Const, Either, Instance, Opaque, Slot, Value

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
    found = leaves(device)
    if any(leaf.kind is Kind.CHOICE for leaf in found):  # its other side is the machine without a GPU
        found = [leaf for leaf in found if leaf.kind is not Kind.UNKNOWN or leaf.why not in _OTHER_SIDE]
    return " or ".join(dict.fromkeys(map(_describe_leaf, found)))


def _describe_leaf(device: Device) -> str:
    if device.unmoved and (device.unmoved.is_backed or device.unmoved.moved_to) and not device.unmoved.excused:
        return "presumably cpu"
    if device.kind is Kind.GPU:
        return device.family + (f":{device.ordinal}" if isinstance(device.ordinal, int) else "")
    if device.kind is Kind.FOLLOWS:
        return f"follows {(device.anchor and device.anchor.name) or 'the caller'}"
    if device.kind is Kind.UNKNOWN:
        return f"unknown: {device.why.value}" + (f", {device.lost_at.quoted}" if device.lost_at else "")
    return "cpu" if device.kind is Kind.HOST else "chosen"
