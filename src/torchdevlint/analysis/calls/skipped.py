"""What is known after a call that is not followed."""

from torchdevlint.analysis.calls import outlines
from torchdevlint.analysis.calls.inputs import globals_of
from torchdevlint.analysis.core import doubts, escapes, histories, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.interpreter import classes, functions
from torchdevlint.analysis.libraries import built_models, module_trees
from torchdevlint.analysis.tensors import mixing, placement
from torchdevlint.domain import devices, signs
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Kind, Why
from torchdevlint.domain.summaries import History, Outline, Summary, Trait
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import NONE, Argument, Call, Instance, Opaque, Value


def summary_for(context: Context, function: Function, receiver: Value | None) -> Summary:
    """No trial speaks for an object that is still being built."""
    if (function.name == "__init__" and joins.is_module(receiver)) or is_being_built(context, receiver):
        return Summary()
    return context.hooks.summary_of(context, function, receiver.cls if type(receiver) is Instance else None)


def is_being_built(context: Context, receiver: Value | None) -> bool:
    running = (each.function for each in context.frame.chain() if receiver and each.receiver is receiver)
    return any(each and each.name == "__init__" for each in running)


def by_name(function: Function, call: Call, receiver: Value | None) -> dict[str, Value]:
    """The arguments that the call names or puts in place. Those for `*args` go by their number."""
    given = [*filter(None, [receiver]), *(value for value, _ in call.positional)]
    names = [each.name for each in function.node.signature if each.kind == "positional"]
    names += map(str, range(len(given) - len(names)))
    return dict(zip(names, given, strict=False)) | {name: value for name, (value, _) in call.keywords.items()}


def summarised(context: Context, function: Function, call: Call, receiver: Value | None, summary: Summary) -> Value:
    given = by_name(function, call, receiver)
    for parameter in function.node.parameters if function.file is context.services.main else ():
        functions.note_argument(context, parameter, given.get(parameter.name, NONE))

    def beside(outline: Outline) -> Device:
        place = places.place_of(receiver) if joins.is_module(receiver) else UNKNOWN_DEVICE
        is_of_layer = outline.source == "self" or outline.history & History.LAYER
        if is_of_layer and place.kind is not Kind.UNKNOWN and not devices.may_be_host(place):
            return place
        source = call.value(0) if outline.source == "self" else given.get(outline.source) or given.get("0")
        part = next(mixing.parts_of(Argument(source, call.site)), None) if source else None
        if part is None:
            return UNKNOWN_DEVICE
        is_alone = all(joins.device_of(each).kind is Kind.UNKNOWN for each in given.values() if each is not source)
        return part.device if is_alone and receiver is None else devices.unpresumed(part.device)

    doubts.note_unseen(context, call, receiver if joins.is_module(receiver) and function.name == "forward" else None)
    result = outlines.fill(context, summary.result, call, given, beside)
    for value, _ in call.arguments:
        escapes.used_on_host(value)
    if type(result) is Opaque and result.device is UNKNOWN_DEVICE:
        result.device = devices.unknown(Why.SKIPPED, call.site)
    if summary.traits & Trait.ACTS:
        _forget_effects(context, function, call, receiver, may_move=False)
    return result


def pass_over(
    context: Context, function: Function, call: Call, receiver: Value | None, why: Why, *, changes_inputs: bool = True
) -> Value:
    """For a call that should have been followed, and cannot be."""
    if why is Why.LIMIT:
        context.note_limit(call.site)
    summary = Summary() if why is Why.RECURSION else summary_for(context, function, receiver)
    if why is Why.DECORATED and not summary.traits & (Trait.GIVES | Trait.ACTS) and joins.is_module(receiver):
        return summarised(context, function, call, receiver, summary)
    result = Opaque(function.name, devices.unknown(why, call.site), histories.through_unknown(context, call))
    moves = signs.moves_things(function.usage)
    given = [option for value, _ in call.arguments for option in joins.options(value)]
    for part in (part for each in call.arguments for part in mixing.parts_of(each)) if moves else ():
        for origin in devices.host_origins(part.device):
            origin.handled_by_model = True
    for module in filter(joins.is_module, given) if moves and any(map(placement.names_host, given)) else ():
        module_trees.move(context, module, result.device, None)
    may_move = moves or (why is not Why.RECURSION and bool(summary.traits & (Trait.ACTS | Trait.GIVES)))
    _forget_effects(context, function, call, receiver, may_move=may_move or why is Why.DECORATED)
    if why is Why.LIMIT and changes_inputs and summary.traits & Trait.ACTS:
        scope = function.scope
        named = (scope.holder_of(name).cells.get(name) for name in sorted(function.usage.variables))
        for value in filter(None, (receiver, *given, *named, *globals_of(context, summary))):
            escapes.lose(context, value)
    return result


def _forget_effects(
    context: Context, function: Function, call: Call, receiver: Value | None, *, may_move: bool
) -> None:
    for value, _ in call.arguments:
        is_model = any(joins.is_module(each) or built_models.built_origin(each) for each in joins.options(value))
        (escapes.expose if is_model and not may_move and function.owner is None else escapes.escape)(context, value)
    if type(receiver) is Instance and not receiver.pending:
        for name in function.changed_attributes & receiver.cells.keys() if context.tests else ():
            for origin in joins.host_allocations(joins.device_of(receiver.cells[name])):
                origin.excused = True  # it may be a placeholder, and the test may ask for that
        may_move |= signs.moves_things(function.usage) and function.usage.mentions(("__dict__", "vars", "setattr"))
        if not may_move or (receiver.is_module and not devices.may_be_host(places.place_of(receiver))):
            for name in sorted(function.changed_attributes & receiver.cells.keys()):
                context.state.write(receiver.cells, name, Opaque(name))
        else:
            escapes.escape(context, receiver)
    if context.retentions and "backward" in function.usage.called:
        histories.excuse_open(context)
    for key, value in list(function.scope.cells.items()) if may_move and function.file is context.checked.file else ():
        if type(value) is Instance and key in function.usage.variables:
            escapes.escape(context, value)
        elif type(value) is Tensor and key in function.usage.outer_names:
            context.state.write(function.scope.cells, key, Opaque())


def builds_layers_on_host(context: Context, cls: ClassValue) -> bool:
    constructor = classes.lineage(context, cls).method("__init__")
    if constructor is None or any(name in ("model", "module") for name in constructor.usage.parameters):
        return False  # a wrapper around a model that may have moved
    builds = context.hooks.summary_of(context, constructor, cls).traits & Trait.BUILDS_LAYERS
    return bool(builds) and not signs.deals_in_devices(constructor.usage)
