"""The call of a model whose code is not followed to a layer. Its inputs presumably go to its weights as they are."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.analysis.core import contents, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.interpreter import classes
from torchdevlint.analysis.libraries import built_models, module_trees
from torchdevlint.analysis.tensors import mixing, placement, unmoved
from torchdevlint.domain import devices, signs
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, Presumption
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.tensors import Array, Part, Tensor
from torchdevlint.domain.values import NONE, Call, Instance, Mapping, Opaque, Slot, Value
from torchdevlint.linker import Project, names, values
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import conventions, layers

_MOST_HELPERS = 20
_MADE_AS_DATA = (Cause.FACTORY, Cause.HOST_CONSTRUCTOR, Cause.TOKENIZER, Cause.LOADER, Cause.ATTRIBUTE)


def name_of(callee: Site) -> str:
    """An entry of `self.layers` goes by that name."""
    node = callee.node
    while type(node) is ir.Subscript:
        node = node.value
    return callee.at(node).name


def looks_like_model(callee: Opaque, name: str) -> bool:
    return Slot.USED_AS_MODEL in callee.cells or conventions.names_model(name) or conventions.names_loss(name)


class _Inputs(NamedTuple):
    strays: list[Part]  # on the CPU, or presumably so
    leading: Part | None  # the stray that is the main input
    placed: Part | None


def _inputs(call: Call, *, all_are_tensors: bool = False) -> _Inputs:
    strays, leading, elsewhere = list[Part](), None, list[Part]()
    named = [*(("", given) for given in call.positional), *call.keywords.items()]
    for position, (keyword, given) in enumerate(named):
        is_main = position == 0 or (keyword.startswith("*") and not call.positional)
        is_spread = keyword.startswith("**")
        is_dictionary = type(joins.narrow(given.value)) is Mapping or _has_named_fields(given.value)
        if is_dictionary and not is_spread:
            continue  # a model that takes a dictionary picks and moves what it needs
        for part in mixing.parts_of(given, certain=False):
            batch = unmoved.origin_of(part.device)
            if not (batch or devices.may_be_host(part.device)):
                elsewhere += [part] if part.device.kind is not Kind.UNKNOWN else []
            elif is_main and leading is None:
                # A model that takes the batch as a whole often moves its fields.
                is_whole = batch is not None and (batch.bundle is part.value or keyword[:1] == "*") and not is_spread
                leading = part._replace(certain=not is_whole and (batch is not None or mixing.is_collated(part.value)))
                strays.append(leading)
            elif (
                _is_data(part)
                and (part.is_expression or type(part.value) is Tensor)
                and not conventions.names_host_value(keyword or part.site.name)
            ):
                is_target = all_are_tensors and not keyword
                strays.append(part._replace(certain=is_target or mixing.is_collated(part.value), lenient=not is_target))
    placed = max(elsewhere, key=lambda part: devices.may_be_placed(part.device), default=None)
    if placed and call.arguments[0].site.node is placed.site.node and devices.may_be_placed(placed.device):
        placed = placed._replace(certain=True)
    return _Inputs(strays, leading, placed)


def _has_named_fields(value: Value) -> bool:
    keys = (key for key in getattr(value, "cells", ()) if type(key) is tuple and key != ("len",))
    return type(value) is Opaque and value.device.unmoved is not None and any(type(key[0]) is str for key in keys)


def _is_data(part: Part) -> bool:
    return all(leaf.origin is None or leaf.origin.cause in _MADE_AS_DATA for leaf in devices.leaves(part.device))


def check_unknown(context: Context, model: Opaque, callee: Site, call: Call) -> None:
    place, name = places.place_of(model), name_of(callee)
    was_moved = devices.may_be_placed(place) and (Slot.PLACE in model.cells or bool(model.sources) or model.array_like)
    if not (was_moved or Slot.BUILT in model.cells or looks_like_model(model, name)):
        return
    is_loss = conventions.names_loss(name)
    inputs = _inputs(call, all_are_tensors=is_loss)
    if (origin := built_models.built_origin(model)) and inputs.placed and not is_loss:
        check_built(context, model, callee, call)
    elif not inputs.strays or not (was_moved or looks_like_model(model, name)):
        return
    elif not is_loss and Slot.BUILT not in model.cells and signs.wraps_models(callee.file.usage):
        return  # a wrapper scatters its inputs
    elif was_moved or inputs.placed:
        other = inputs.placed or Part(model, place, callee, is_expression=False)
        _meet_each(context, call, inputs.strays, other, Presumption.CALLEE)
    elif inputs.leading and not (origin or is_loss or call.site.activation.role in (Role.SETUP, Role.HOST)):
        if place.kind is not Kind.HOST and (device := _presumed_place(context, inputs.leading, call)):
            other = Part(model, device, callee, is_expression=False)
            _meet_each(context, call, [inputs.leading], other, Presumption.PLACED_MODEL)


def check_built(context: Context, model: Opaque, callee: Site, call: Call) -> None:
    """A model that an unknown factory has built, and nothing has moved, is given an input that has moved."""
    origin = built_models.built_origin(model)
    if origin and (placed := _inputs(call).placed) and call.name not in layers.MODULE_ATTRIBUTES - {"forward"}:
        origin.is_backed |= conventions.names_model(name_of(callee).rpartition("_")[2])
        mixing.meet(context, call.site, [Part(model, Device(Kind.HOST, origin), callee, is_expression=False), placed])


def _presumed_place(context: Context, given: Part, call: Call) -> Device | None:
    batch, owner = unmoved.origin_of(given.device), context.frame.receiver
    if batch and batch.moved_to:
        # Moving the target alone, with a bare `.cuda()`, is the habit of code for DataParallel.
        return None if devices.is_pinned(batch.moved_to) else batch.moved_to
    if not batch and not _is_data(given):
        return None
    if joins.is_module(owner) and (is_of_self(call) or places.place_of(owner).kind is Kind.HOST):
        return places.place_of(owner)  # a `device` attribute does not show that an unmoved model is there
    # A helper may probe a model with a tensor of its own before the script moves that model.
    return placement.working_device(
        context, call.site, of_script_too=given.device.origin is None or mixing.is_collated(given.value)
    )


def is_of_self(call: Call) -> bool:
    return ir.dotted(ir.root_of(call.site.node)) == "self"


def check_abstract(context: Context, method: Function, call: Call) -> None:
    """A module hands a tensor to a method that its subclasses fill in with their layers."""
    owner, usage = context.frame.receiver, method.usage
    is_abstract = "abstractmethod" in method.decorators or ("NotImplementedError" in usage.words and not usage.returns)
    if is_abstract and joins.is_module(owner) and is_of_self(call):
        leading, place = _inputs(call).leading, places.place_of(owner)
        if leading and _is_data(leading) and not devices.may_be_host(place):
            model = Part(owner, place, call.receiver, is_expression=False)
            _meet_each(context, call, [leading], model, Presumption.CALLEE)


def _meet_each(context: Context, call: Call, strays: list[Part], other: Part, presumption: Presumption) -> None:
    for stray in strays:
        if not stray.is_expression and any(origin.handled_by_model for origin in devices.host_origins(stray.device)):
            continue  # what is left of a list that the model has sorted out
        mixing.meet(context, call.site, [stray, other], presumption)


def check_kernel(context: Context, call: Call) -> None:
    """An autograd function hands its tensors to compiled code, which takes them on one device."""
    owner = context.frame.function.owner if context.frame.function else None
    if owner and layers.AUTOGRAD_FUNCTION in classes.lineage(context, owner).libraries:
        inputs = _inputs(call)
        strays = [part for part in inputs.strays if type(part.value) is Tensor]
        if inputs.placed and call.name != "save_for_backward":
            kept = [part for part in strays if getattr(part.device.origin, "cause", None) is Cause.ATTRIBUTE]
            _meet_each(context, call, kept, inputs.placed._replace(certain=True), Presumption.CALLEE)


def check_followed(context: Context, module: Instance, call: Call, first_event: int) -> None:
    """The trail inside one of the project's models may have been lost before it reached a layer."""
    place, inputs = places.place_of(module), _inputs(call)
    if not (inputs.placed if devices.may_be_host(place) else inputs.strays):
        return
    if any(type(event) is Meeting for event in context.events[first_event:]) or _may_place_itself(context, module):
        return
    if _has_weights(context, module):
        _check_whole(context, module, call, inputs)
    elif any(map(_has_unknown_layer, contents.submodules(module))):
        _check_whole(context, module, call, inputs)
        for meeting in (each for each in context.events[first_event:] if type(each) is Meeting):
            meeting.is_guessed = True


def _check_whole(context: Context, module: Instance, call: Call, inputs: _Inputs) -> None:
    place = places.place_of(module)
    model, is_inner = Part(module, place, call.callee, is_expression=False), call.site.activation.under_forward
    if devices.may_be_host(place):
        is_meant = any(origin.cause is Cause.EXPLICIT for origin in devices.host_origins(place))
        if inputs.placed and not (is_meant or is_inner or module_trees.has_moved_part(module)):
            _meet_each(context, call, [model], inputs.placed, Presumption.CALLEE)
        return
    for stray in inputs.strays:
        is_moved = any(origin.handled_by_model for origin in devices.host_origins(stray.device))
        is_main = stray is inputs.leading and not is_inner
        if is_main and _is_data(stray) and not is_moved:
            _meet_each(context, call, [stray], model, Presumption.CALLEE)


def _may_place_itself(context: Context, module: Instance) -> bool:
    """It has a way of its own to bring its weights and its inputs together."""
    lineage = classes.lineage(context, module.cls)
    forward = lineage.method("forward")
    may_move = lineage.has_unknown_base or Slot.HOOKED in module.cells
    return forward is None or may_move or forward.usage.mentions(("cpu", "numpy"))


def _has_weights(context: Context, module: Instance) -> bool:
    if Slot.INITIALISED not in module.cells and not module.pending:  # its constructor was not followed
        return context.hooks.builds_layers_on_host(context, module.cls)
    classes.force(context, module)
    builds_unknown = Slot.USED_AS_MODEL in module.cells and any(map(built_models.built_origin, module.cells.values()))
    return module_trees.has_layers(context, contents.submodules(module)) or builds_unknown


def _has_unknown_layer(container: Instance) -> bool:
    """Such a layer presumably has weights, which are where the container is."""
    if "map_location" in container.site.activation.usage.keywords:
        return False  # it may be filled with loaded models
    children = (each for each in contents.members(container.cells.get(Slot.CHILDREN, NONE)) if type(each) is Opaque)
    return any(
        each.device.kind is Kind.UNKNOWN and each.cells.keys().isdisjoint((Slot.PLACE, Slot.PLACING))
        for each in children
    )


def result_device(call: Call, place: Device = UNKNOWN_DEVICE) -> Device:
    """A model's output is beside its first input, or else where the model has been put."""
    for given in call.arguments[:1]:
        if type(given.value) is Array:
            return UNKNOWN_DEVICE  # this model works in NumPy
        for part in mixing.parts_of(given):
            if devices.may_be_host(part.device) or (part.device.unmoved and devices.may_be_placed(place)):
                break
            if part.device.unmoved and part.device.unmoved.moved_to:
                return part.device.unmoved.moved_to
            if part.device.kind is not Kind.UNKNOWN and (part.is_expression or devices.may_be_placed(part.device)):
                return devices.unpresumed(part.device)
    return place if devices.may_be_placed(place) and not devices.may_be_host(place) else UNKNOWN_DEVICE


def result_of_method(name: str, call: Call) -> Device:
    """A model's other methods give their results beside an input that has been placed, unless they are for users."""
    device = result_device(call)
    if not devices.may_be_placed(device) or conventions.names_host_result(name):
        return UNKNOWN_DEVICE
    return device if conventions.names_forward(name) or not may_give_arrays(call, name) else UNKNOWN_DEVICE


def may_give_arrays(call: Call, method: str) -> bool:
    return call.site.project.remembered(_may_give_arrays, method, call.site.file)


def _may_give_arrays(project: Project, name: str, file: ir.File) -> bool:
    """A method of that name in the project returns what it, or a helper, has brought to the CPU."""

    def called(function: ir.Function) -> list[ir.Call]:
        parts = (part for each in values.results(function) for part in each.descendants)
        made = (value for part in parts for value in (ir.values(part) if type(part) is ir.Name else [part]))
        return [each for each in made if type(each) is ir.Call]

    def helpers(function: ir.Function) -> Iterator[ir.Function]:
        for call in called(function):
            yield from (each for each in names.definitions(project, call.func) if type(each) is ir.Function)
            yield from function.file.functions(ir.name_of(call))

    methods = file.functions(name) if project.is_common(name) else project.functions(name, file)
    reached = (each for method in methods for each in islice(closure([method], helpers), _MOST_HELPERS))
    return any(ir.name_of(call) in ("cpu", "numpy") for each in reached for call in called(each))
