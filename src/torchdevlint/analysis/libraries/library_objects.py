"""What all objects that may come from a library have in common."""

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Method
from torchdevlint.analysis.core.models import KINDS
from torchdevlint.analysis.interpreter import attributes, objects
from torchdevlint.analysis.tensors import autograd, placement
from torchdevlint.domain.devices import Device, DeviceVariable, Kind
from torchdevlint.domain.sites import Role
from torchdevlint.domain.values import Call, Instance, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import conventions


def placed(context: Context, kind: ObjectKind, call: Call, device: Device, library: str = "") -> Instance:
    made = Instance(kind, call.site, library, created=context.tick())
    places.place(context, made, device)
    return made


def groups(context: Context) -> Value:
    """An optimizer's `param_groups`. Outside a script, its parameters are wherever the caller keeps the model."""
    entry = context.frame.activation.entry
    if entry.role is Role.SCRIPT:
        return Opaque()
    return Opaque(device=Device(Kind.FOLLOWS, variable=DeviceVariable("", entry, is_module=True)))


def attribute(context: Context, owner: Instance, name: str, node: ir.Attribute, called: bool) -> Value:
    if name == "param_groups" and not called:
        return groups(context)
    if value := attributes.declared(context, owner, name, node, called):
        return value
    return Method(owner, name) if called else undeclared(context, owner, name)


def undeclared(context: Context, owner: Instance, name: str) -> Value:
    if name == "device" and Slot.PLACE in owner.cells:
        return placement.read_device(context, places.place_of(owner), surely_tensor=False)
    return objects.undeclared(context, owner, name)


def unknown_method(context: Context, receiver: Instance, call: Call) -> Value:
    escapes.escape_arguments(context, call)
    return Opaque(call.name, graph=autograd.through_object(context, call.name, call))


def plain_method(context: Context, receiver: Instance, call: Call) -> Value:
    """An unknown method that may also change the object."""
    if call.name == conventions.SKIP_TEST:
        context.alive = False
    escapes.escape(context, receiver)
    return unknown_method(context, receiver, call)


OBJECT = objects.OBJECT.but(attribute=attribute, method=unknown_method)
KINDS[ObjectKind.PLAIN] = OBJECT.but(method=plain_method)
