"""Accelerate and Fabric, which place what they are given unless they are told not to."""

from torchdevlint.analysis.core import escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import KINDS
from torchdevlint.analysis.interpreter import containers
from torchdevlint.analysis.libraries import library_objects, module_trees, unknown_calls
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, Origin
from torchdevlint.domain.values import NONE, Call, Const, Instance, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import libraries

_LEAVES_IN_PLACE = ("no device placement",)


def construct(context: Context, call: Call) -> Value:
    context.facts.note_fallback(call.site)
    if call.name.endswith("Accelerator"):
        placement_option = call.value(0, "device_placement")
        is_on_host = call.constant(4, "cpu") is True
        places_things = placement_option is None or call.constant(0, "device_placement") is True
    else:
        is_on_host, places_things = call.constant(None, "accelerator") == "cpu", True
    device = UNKNOWN_DEVICE if is_on_host else Device(Kind.CHOICE, Origin(call.site, Cause.EXPLICIT))
    made = library_objects.placed(context, ObjectKind.ACCELERATOR, call, device)
    if not places_things:
        made.cells[_LEAVES_IN_PLACE] = NONE
    return made


def _prepared(context: Context, value: Value, device: Device) -> Value:
    """They move models, the state of their optimizers, and each batch of a loader."""
    if joins.is_module(value):
        context.state.write(value.cells, Slot.OPTIMIZERS, NONE)
        module_trees.move(context, value, device, None)
        return value
    if type(value) is Instance and value.is_loader:
        return places.born_on(device, Instance(ObjectKind.LOADER, value.site, value.library, created=context.tick()))
    escapes.escape(context, value)
    return Opaque()


def _method(context: Context, accelerator: Instance, call: Call) -> Value:
    if call.name not in libraries.ACCELERATOR_PREPARES:
        return unknown_calls.call_method(context, Opaque(), call)
    has_options = call.keywords or any(type(value) is Const and value.value is False for value, _ in call.positional)
    device = UNKNOWN_DEVICE if has_options or _LEAVES_IN_PLACE in accelerator.cells else places.place_of(accelerator)
    prepared = [_prepared(context, value, device) for value, _ in call.positional]
    if call.more_positional or has_options:
        escapes.escape_arguments(context, call)
        return Opaque()
    return prepared[0] if len(prepared) == 1 else containers.collection(context, prepared, True, "tuple")


KINDS[ObjectKind.ACCELERATOR] = library_objects.OBJECT.but(method=_method)
