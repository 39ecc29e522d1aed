"""Models, transforms, accelerators and host-only objects of the libraries around PyTorch."""

from __future__ import annotations

from torchdevlint.analysis.core import escapes, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FunctionTable
from torchdevlint.analysis.interpreter import containers
from torchdevlint.analysis.libraries import library_objects, loaders, model_calls, module_trees, unknown_calls
from torchdevlint.analysis.tensors import factories, host_uses
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, Origin
from torchdevlint.domain.tensors import DeviceValue
from torchdevlint.domain.values import NONE, Call, Collection, Instance, Items, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import libraries
from torchdevlint.semantics.libraries import Behaviour

FUNCTIONS = FunctionTable()
TO_TENSOR = library_objects.OBJECT.but(call=lambda context, _, call: factories.decoded(context, call))


def construct(context: Context, call: Call, behaviour: Behaviour) -> Value | None:
    if behaviour is Behaviour.HOST_MODEL:
        places_itself = call.more_keywords or call.keywords.keys() & libraries.PLACING_KEYWORDS
        device = UNKNOWN_DEVICE if places_itself else factories.device_for(context, call, cause=Cause.LAYER)
        model = library_objects.placed(context, ObjectKind.MODULE, call, device, call.name)
        model.weighted = True
        return model
    if behaviour is Behaviour.HOST_DATASET:
        return loaders.dataset(context, call, factories.on_host(context, call.site, Cause.LOADER))
    if behaviour is Behaviour.TOKENIZER:
        return Instance(ObjectKind.TOKENIZER, call.site)
    if behaviour is Behaviour.IN_PLACE_BATCH:
        return library_objects.placed(context, ObjectKind.BATCH, call, UNKNOWN_DEVICE, call.name)
    if behaviour is Behaviour.BATCH_LOADER:
        return loaders.loader(context, call, on_host=not context.default_device)
    if behaviour is Behaviour.ACCELERATOR:
        context.facts.note_fallback(call.site)
        return library_objects.placed(
            context, ObjectKind.ACCELERATOR, call, Device(Kind.CHOICE, Origin(call.site, Cause.EXPLICIT))
        )
    if behaviour is Behaviour.HOST_OBJECT:
        reader = Instance(ObjectKind.HOST_READER, call.site, call.name)
        return Collection((Opaque(), reader), True, "tuple") if call.name.endswith("subplots") else reader
    if behaviour is Behaviour.HOST_TENSOR:
        return factories.decoded(context, call)
    if behaviour is Behaviour.TO_TENSOR or (behaviour is Behaviour.PIPELINE and _ends_on_host(call)):
        return Instance(ObjectKind.TO_TENSOR, call.site)
    return None


def _ends_on_host(pipeline: Call) -> bool:
    """Whether it converts to a tensor, after which come only torchvision's own transforms."""
    steps = pipeline.value(0, "transforms")
    for step in reversed(steps.items.values if type(steps) is Collection and steps.items.exact else ()):
        if type(step) is not Opaque or step.name not in libraries.TENSOR_TRANSFORMS:
            return type(step) is Instance and step.kind is ObjectKind.TO_TENSOR
    return False


def _prepared(context: Context, value: Value, device: Device) -> Value:
    """Accelerate moves models, the state of their optimizers, and each batch of a loader."""
    if type(value) is Instance and value.is_module:
        context.state.write(value.cells, Slot.OPTIMIZERS, NONE)
        module_trees.move(context, value, device, None)
        return value
    if type(value) is Instance and value.is_loader:
        loader = Instance(ObjectKind.LOADER, value.site, value.library, created=context.tick())
        loader.cells[Slot.PLACE] = DeviceValue(device)
        return loader
    escapes.escape(context, value)
    return Opaque()


def _accelerator_method(context: Context, accelerator: Instance, call: Call) -> Value:
    if call.name not in libraries.ACCELERATOR_PREPARES:
        return unknown_calls.call_method(context, Opaque(), call)
    prepared = [_prepared(context, value, places.place_of(accelerator)) for value, _ in call.positional]
    if call.more_positional or call.keywords:
        escapes.escape_arguments(context, call)
        return Opaque()
    return prepared[0] if len(prepared) == 1 else containers.collection(context, prepared, True, "tuple")


def _reader_method(context: Context, reader: Instance, call: Call) -> Value:
    for data in call.positional[:2] if call.name in libraries.HOST_METHODS else ():
        host_uses.use(context, data, libraries.title(reader.library))
    return reader if call.name in ("fit", "flatten", "ravel") else Opaque()


ACCELERATOR = library_objects.OBJECT.but(method=_accelerator_method)
# A grid of axes is taken for one of them.
HOST_READER = library_objects.OBJECT.but(
    method=_reader_method, item=lambda _, grid, *rest: grid.value, iterate=lambda _, grid: Items((grid,), False)
)


@FUNCTIONS.models("apex.amp.initialize")
def _mixed_precision(context: Context, call: Call) -> Value:
    given = [value for value in (call.value(0, "models"), call.value(1, "optimizers")) if value]
    return given[0] if len(given) == 1 else containers.collection(context, given, True, "tuple")


@FUNCTIONS.models("torch.hub.load", "hydra.utils.instantiate")
def _from_a_recipe(context: Context, call: Call) -> Value:
    """Code that is not in view builds the model. That of Ultralytics picks a device by itself."""
    escapes.escape_arguments(context, call)
    model = Opaque()
    if not str(call.constant(0, "repo_or_dir")).startswith("ultralytics"):
        model_calls.note_built(context, model, call)
    return model
