"""Objects of other libraries, and PyTorch's own that are neither tensors, modules nor optimizers."""

from __future__ import annotations

from torchdevlint.analysis import (
    containers,
    data_loaders,
    escapes,
    factories,
    graphs,
    host_uses,
    joins,
    meetings,
    modules,
    placement,
    unknown_calls,
)
from torchdevlint.analysis.context import Context, handles
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, Origin
from torchdevlint.domain.values import (
    NONE,
    SOME_DIMS,
    Call,
    Collection,
    Const,
    DeviceValue,
    Instance,
    Opaque,
    Part,
    Shape,
    Slot,
    Species,
    Tensor,
    Value,
)
from torchdevlint.semantics import layers, libraries
from torchdevlint.semantics.libraries import Behaviour


def _placed(context: Context, species: Species, call: Call, device: Device, library: str = "") -> Instance:
    made = Instance(species, call.site, library, created=context.tick())
    modules.place(context, made, device)
    return made


def construct(context: Context, call: Call, behaviour: Behaviour) -> Value | None:
    if behaviour is Behaviour.HOST_MODEL:
        places_itself = call.more_keywords or call.keywords.keys() & libraries.PLACING_KEYWORDS
        device = UNKNOWN_DEVICE if places_itself else factories.device_for(context, call, cause=Cause.LAYER)
        model = _placed(context, Species.MODULE, call, device, call.name)
        model.weighted = True
        return model
    if behaviour is Behaviour.HOST_DATASET:
        return data_loaders.dataset(context, call, factories.on_host(context, call.site, Cause.LOADER))
    if behaviour is Behaviour.TOKENIZER:
        return Instance(Species.TOKENIZER, call.site)
    if behaviour is Behaviour.IN_PLACE_BATCH:
        return _placed(context, Species.BATCH, call, UNKNOWN_DEVICE, call.name)
    if behaviour is Behaviour.BATCH_LOADER:
        return data_loaders.loader(context, call, on_host=not context.default_device)
    if behaviour is Behaviour.ACCELERATOR:
        context.survey.note_fallback(call.site)
        return _placed(context, Species.ACCELERATOR, call, Device(Kind.CHOICE, Origin(call.site, Cause.EXPLICIT)))
    if behaviour is Behaviour.HOST_OBJECT:
        reader = Instance(Species.HOST_READER, call.site, call.name)
        return Collection((Opaque(), reader), True, "tuple") if call.name.endswith("subplots") else reader
    if behaviour is Behaviour.HOST_TENSOR:
        return decoded(context, call)
    if behaviour is Behaviour.TO_TENSOR or (behaviour is Behaviour.PIPELINE and _ends_on_host(call)):
        return Instance(Species.TO_TENSOR, call.site)
    return None


def _ends_on_host(pipeline: Call) -> bool:
    """Whether it converts to a tensor, after which come only torchvision's own transforms."""
    steps = pipeline.value(0, "transforms")
    for step in reversed(steps.items.values if type(steps) is Collection and steps.items.exact else ()):
        if type(step) is not Opaque or step.name not in libraries.TENSOR_TRANSFORMS:
            return type(step) is Instance and step.species is Species.TO_TENSOR
    return False


def decoded(context: Context, call: Call) -> Tensor:
    return Tensor(factories.on_host(context, call.site, Cause.HOST_CONSTRUCTOR), SOME_DIMS)


@handles("torch.Generator")
def _generator(context: Context, call: Call) -> Value:
    given = call.get(0, "device")
    device = placement.to_device(context, given) if given else None
    return _placed(context, Species.GENERATOR, call, device or Device(Kind.HOST, Origin(call.site, Cause.GENERATOR)))


def distribution(context: Context, call: Call) -> Value:
    parts = [part for given in call.arguments for part in meetings.parts_of(given, lenient=True, certain=False)]
    made = Instance(Species.DISTRIBUTION, call.site, created=context.tick())
    if any(not isinstance(joins.narrow(value), Const | Tensor | Opaque) for value, _ in call.arguments):
        parameters = Tensor(UNKNOWN_DEVICE)
    elif parts:
        device = meetings.meet(context, call.site, parts)
        has_dims = any(meetings.dims_of(part.value) for part in parts) and "Categorical" not in call.name
        parameters = Tensor(
            device, SOME_DIMS if has_dims else None, graphs.derive(context, [part.value for part in parts])
        )
    else:
        parameters = Tensor(context.default_device or factories.on_host(context, call.site, Cause.HOST_CONSTRUCTOR), 0)
    made.cells[Slot.STATE] = parameters
    return made


def method(context: Context, receiver: Instance, call: Call) -> Value:
    if receiver.species is Species.DISTRIBUTION:
        return _of_distribution(context, receiver, call)
    if receiver.species is Species.TOKENIZER:
        return unknown_calls.tokenize(context, call, call.name)
    if receiver.species is Species.HOST_READER:
        for data in call.positional[:2] if call.name in libraries.HOST_METHODS else ():
            host_uses.use(context, data, libraries.title(receiver.library))
        return receiver if call.name in ("fit", "flatten", "ravel") else Opaque()
    if receiver.species is Species.GENERATOR and call.name in ("manual_seed", "set_state"):
        return receiver
    if receiver.species is Species.BATCH and call.name in layers.MOVE_METHODS:
        target, given = placement.move_target(context, call)
        if target:
            placement.placed(context, call.site, target, given)
            context.state.write(receiver.cells, Slot.PLACE, DeviceValue(target))
        return receiver
    if receiver.species is Species.BATCH and call.name == "items":
        return Collection((Collection((Opaque(), modules.batch_field(receiver, "")), True, "tuple"),), False)
    if receiver.species is Species.ACCELERATOR:
        if call.name in libraries.ACCELERATOR_PREPARES:
            prepared = [_prepared(context, value, modules.place_of(receiver)) for value, _ in call.positional]
            if call.more_positional or call.keywords:
                escapes.escape_arguments(context, call)
                return Opaque()
            return prepared[0] if len(prepared) == 1 else containers.collection(context, prepared, True, "tuple")
        return unknown_calls.call_method(context, Opaque(), call)
    escapes.escape_arguments(context, call)
    if receiver.species in (Species.PLAIN, Species.BATCH):
        escapes.escape(context, receiver)
    return Opaque(call.name, graph=graphs.through_object(context, call.name, call))


def _prepared(context: Context, value: Value, device: Device) -> Value:
    """Accelerate moves models, the state of their optimizers, and each batch of a loader."""
    if type(value) is Instance and value.is_module:
        context.state.write(value.cells, Slot.OPTIMIZERS, NONE)
        modules.move(context, value, device, None)
        return value
    if type(value) is Instance and value.species is Species.LOADER:
        loader = Instance(Species.LOADER, value.site, value.library, created=context.tick())
        loader.cells[Slot.PLACE] = DeviceValue(device)
        return loader
    escapes.escape(context, value)
    return Opaque()


def _of_distribution(context: Context, receiver: Instance, call: Call) -> Value:
    parameters = receiver.cells[Slot.STATE]
    if type(parameters) is not Tensor:
        return Opaque()
    if call.name in ("sample", "rsample"):
        shape = call.value(0, "sample_shape")
        has_dims = (type(shape) is Collection and bool(shape.items.values)) or (
            type(shape) is Shape and shape.ndim != 0
        )
        graph = parameters.graph if call.name == "rsample" else None
        return Tensor(parameters.device, SOME_DIMS if has_dims else parameters.ndim, graph)
    if call.name in ("log_prob", "cdf") and call.arguments:
        own = Part(parameters, parameters.device, receiver.site, lenient=True, is_expression=False)
        parts = [*meetings.parts_of(call.arguments[0], lenient=True), own]
        device = meetings.meet(context, call.site, parts)
        return Tensor(device, None, graphs.derive(context, [part.value for part in parts]))
    return Tensor(parameters.device, None, parameters.graph) if call.name == "entropy" else Opaque()
