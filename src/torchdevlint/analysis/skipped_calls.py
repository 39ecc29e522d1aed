"""What is known after a call that is not followed."""

from torchdevlint import ir
from torchdevlint.analysis import traits
from torchdevlint.analysis.core import escapes, histories, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.interpreter import classes, imports
from torchdevlint.analysis.libraries import built_models, module_trees
from torchdevlint.analysis.tensors import autograd, mixing, placement
from torchdevlint.analysis.traits import Trait
from torchdevlint.domain import devices, signs
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Kind, Why
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Argument, Call, Const, External, Instance, Opaque, Value
from torchdevlint.semantics import conventions, type_names


def pass_over(context: Context, function: Function, call: Call, receiver: Value | None, why: Why) -> Value:
    if why is Why.BUDGET:
        context.note_spent_budget(call.site)
    found = traits.of(context, function)
    may_move = found & (Trait.MOVES | Trait.DECIDES_DEVICES) or not function.is_transparent
    if joins.is_module(receiver) and conventions.names_forward(function.name):
        result = _output(context, receiver, function, call)
    else:
        result = Opaque(function.name, graph=histories.through_unknown(context, call))
        first = joins.device_of(call.positional[0].value) if call.positional else UNKNOWN_DEVICE
        is_beside = first.kind is Kind.FOLLOWS or (devices.may_be_placed(first) and not may_move)
        if is_beside and not found & Trait.CAUSE_FOR_CALLERS and not _has_host_argument(call):
            result.device = devices.unpresumed(first)
        if first.unmoved and not may_move and receiver is None and all(map(_is_plain_data, call.arguments[1:])):
            result.device, result.batched = first, True
        is_factory = (found & Trait.BUILDS_LAYERS and receiver is None) or built_models.is_given_namespace(call)
        is_factory = is_factory or signs.looks_up_classes(function.usage)
        if is_factory and not may_move and not found & Trait.PLACES:
            built_models.note_built(context, result, call)
        _escape_arguments(context, call, keeps_models=not may_move and function.owner is None)
    if may_move:
        for part in (part for given in call.arguments for part in mixing.parts_of(given)):
            for origin in devices.host_origins(part.device):
                origin.handled_by_model |= bool(found & Trait.MOVES)
    given_values = [option for value, _ in call.arguments for option in joins.options(value)]
    if found & Trait.MOVES and any(map(placement.names_host, given_values)):
        for module in filter(joins.is_module, given_values):
            module_trees.move(context, module, devices.unknown(why, call.site), None)
    if result.device.kind is Kind.UNKNOWN and not result.device.unmoved:
        result.device = devices.unknown(why, call.site)
    declared = [imports.meaning(context, function.scope, path) for path in ir.types_in(function.returns)]
    result.is_tensor = len(declared) == 1 and type(declared[0]) is External and type_names.is_tensor(declared[0].name)
    if type(receiver) is Instance and not receiver.pending:
        if not may_move or (receiver.is_module and not devices.may_be_host(places.place_of(receiver))):
            for name in sorted(function.changed_attributes & receiver.cells.keys()):
                context.state.write(receiver.cells, name, Opaque(name))
        else:
            escapes.escape(context, receiver)
    if context.retentions and "backward" in function.usage.called:
        histories.excuse_open(context)
    if may_move and function.file is context.checked.file:
        _escape_globals(context, function)
    return result


def _escape_arguments(context: Context, call: Call, *, keeps_models: bool) -> None:
    for value, _ in call.arguments:
        if keeps_models and any(_is_model(option) for option in joins.options(value)):
            escapes.expose(context, value)
        elif type(value) is not Const:
            escapes.escape(context, value)


def _is_plain_data(given: Argument) -> bool:
    """A constant or a setting: nothing that a function could take a device, or a placed result, from."""
    is_setting = type(given.value) is Opaque and type(given.site.node) is ir.Attribute
    return type(given.value) is Const or (is_setting and not conventions.names_model(given.site.name))


def _is_model(value: Value) -> bool:
    return value.is_module if type(value) is Instance else built_models.built_origin(value) is not None


def builds_layers_on_host(context: Context, cls: ClassValue) -> bool:
    constructor = classes.lineage(context, cls).method("__init__")
    if constructor is None or any(name in ("model", "module") for name in constructor.usage.parameters):
        return False  # a wrapper around a model that may have moved
    return bool(traits.of(context, constructor) & Trait.BUILDS_LAYERS) and not signs.deals_in_devices(constructor.usage)


def _has_host_argument(call: Call) -> bool:
    return any(devices.may_be_host(joins.device_of(value)) for value, _ in call.arguments)


def _output(context: Context, module: Instance, forward: Function, call: Call) -> Opaque:
    """A layer's output is beside its weights, unless its code may send it elsewhere."""
    found, place = traits.of(context, module.cls), places.place_of(module)
    inputs = [part.value for given in call.arguments for part in mixing.parts_of(given)]
    if found & (Trait.CAUSE_FOR_CALLERS | Trait.DECIDES_DEVICES) or not forward.is_transparent:
        escapes.escape_arguments(context, call)
        result = Opaque(forward.name, graph=histories.through_unknown(context, call))
        if place.kind is Kind.FOLLOWS and not forward.usage.mentions(("cpu", "numpy")) and not _has_host_argument(call):
            result.device, result.array_like = place, True
        return result
    constructor = classes.lineage(context, module.cls).method("__init__")
    learns = module.weighted or bool(constructor and traits.of(context, constructor) & Trait.BUILDS_LAYERS)
    first = devices.unpresumed(joins.device_of(inputs[0])) if inputs else UNKNOWN_DEVICE
    device = first if devices.may_be_host(place) or not learns or place.kind is Kind.UNKNOWN else place
    if devices.may_be_host(place) != devices.may_be_host(device) or (
        _has_host_argument(call) and not devices.may_be_host(place)
    ):
        device = UNKNOWN_DEVICE
    for value in inputs:
        escapes.used_on_host(value)
    result = Opaque(forward.name, device, autograd.derive(context, inputs, learns=learns))
    result.array_like, result.batched = True, learns and not conventions.names_loss(forward.name)
    return result


def _escape_globals(context: Context, function: Function) -> None:
    for name, value in list(function.scope.cells.items()):
        if type(value) is Instance and name in function.usage.variables:
            escapes.escape(context, value)
        elif type(value) is Tensor and name in function.usage.outer_names:
            context.state.write(function.scope.cells, name, Opaque())
