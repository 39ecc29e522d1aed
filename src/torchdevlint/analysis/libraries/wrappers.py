"""`DataParallel` and `DistributedDataParallel`."""

from __future__ import annotations

from torchdevlint import ir
from torchdevlint.analysis.core import contents, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS, KINDS
from torchdevlint.analysis.interpreter import attributes, classes
from torchdevlint.analysis.libraries import built_models, module_trees, modules, replicas, wrapper_placement
from torchdevlint.analysis.tensors import placement, type_tests
from torchdevlint.domain import signs, values
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Cause, Device, Kind, Origin, may_be_host, may_be_placed
from torchdevlint.domain.events import WrapperAttribute
from torchdevlint.domain.tensors import DeviceValue, Tensor
from torchdevlint.domain.values import NONE, Argument, Call, Const, Instance, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import layers

_TAKES_INPUTS_AS_THEY_ARE = ("without device_ids",)


@FUNCTIONS.models(layers.DATA_PARALLEL, layers.DISTRIBUTED)
def _wrap(context: Context, call: Call) -> Value:
    given = call.get(0, "module")
    if given is None:
        return Opaque()
    model, ids = joins.narrow(given.value), call.get(1, "device_ids")
    wrapper = Instance(ObjectKind.WRAPPER, call.site, call.name.rpartition(".")[2], created=context.tick())
    wrapper.cells["module"] = model
    place = places.place_of(model) if isinstance(model, Instance | Opaque) else UNKNOWN_DEVICE
    wrapper.cells[Slot.PLACE] = DeviceValue(UNKNOWN_DEVICE if may_be_host(place) else place)
    listed = ids.value.items.values if ids and type(ids.value) is values.Collection else ()
    for index in listed:
        placement.ordinal_of(context, index, call.site)
    if call.name == layers.DISTRIBUTED and not call.more_keywords and (ids is None or joins.is_none(ids.value)):
        wrapper.cells[_TAKES_INPUTS_AS_THEY_ARE] = NONE
        return wrapper
    replicates = call.name != layers.DISTRIBUTED and not (ids and len(contents.listed(ids.value)) == 1)
    if call.name == layers.DISTRIBUTED and ids and listed:
        wrapper_placement.check_distributed(context, call, given, ids)
    elif replicates and not call.more_keywords:
        wrapper_placement.note_wrapped(context, wrapper, ids)
    if type(model) is Opaque and built_models.built_origin(model):
        context.state.write(wrapper.cells, Slot.UNMOVED, Const(wrapper.created, call.site))
    for option in filter(joins.is_module, joins.options(model)):
        if replicates:
            replicas.run(context, option, call.site)
        _scatter(context, wrapper, option)
    return wrapper


def _scatter(context: Context, wrapper: Instance, model: Instance) -> None:
    """With one GPU the constructor moves the model."""
    place = places.place_of(model)
    if may_be_host(place):
        module_trees.move(context, model, module_trees.SCATTERED, None)
        for module in (model, wrapper) if place.kind is Kind.HOST else ():
            context.state.write(module.cells, Slot.UNMOVED, Const(wrapper.created, wrapper.site))


def call(context: Context, wrapper: Instance, call: Call) -> Value:
    """The wrapper scatters its inputs, so they may come from anywhere."""
    if _TAKES_INPUTS_AS_THEY_ARE in wrapper.cells:
        return context.invoke(wrapper.cells["module"], call)
    wrapper_placement.check_call(context, wrapper, call)
    place = places.place_of(wrapper)
    is_placed = may_be_placed(place) and not may_be_host(place)
    device = Device(Kind.CHOICE, Origin(wrapper.site, Cause.EXPLICIT)) if is_placed else module_trees.SCATTERED

    def scattered(given: Argument) -> Argument:
        value = joins.narrow(given.value)
        if type(value) is Const:
            return given
        graph = getattr(value, "graph", None)
        if type(value) is Tensor:
            return given._replace(value=Tensor(device, value.ndim, graph))
        is_data = type(value) is Opaque and (value.known_tensor(as_operand=True) or given is call.get(0))
        return given._replace(value=Opaque(device=device if is_data else module_trees.SCATTERED))

    inner = call.with_positional([scattered(given) for given in call.positional])
    inner.keywords = {name: scattered(given) for name, given in call.keywords.items()}
    return context.invoke(wrapper.cells["module"], inner)


def _attribute(context: Context, wrapper: Instance, name: str, node: ir.Attribute, called: bool) -> Value:
    if context.state.facts.get(type_tests.is_at_hand(wrapper)) is False:
        return attributes.load(context, wrapper.cells["module"], name, node, called=called)
    own = layers.WRAPPER_ATTRIBUTES[f"torch.nn.{wrapper.library}"]
    if name in own or name in wrapper.cells or name in layers.MODULE_ATTRIBUTES or name.startswith(("_", "register_")):
        return modules.attribute(context, wrapper, name, node, called)
    model = wrapper.cells["module"]
    if _has_attribute(context, model, name) and context.state.gpu_side >= 0 and not context.mode.errors_expected:
        # Whether another file wraps the model at all depends on settings, which this one may never choose.
        is_optional = context.mode.is_one_of_several and not wrapper.site.is_checked
        is_optional |= any(signs.unwraps_by_trial(each.file.usage) for each in context.services.scopes.values())
        if not is_optional and not any(signs.may_tell_wrapper(test.node.usage) for test in context.tests):
            site, is_of_a_wrapper = context.site(node), any(name in each for each in layers.WRAPPER_ATTRIBUTES.values())
            is_others = called and is_of_a_wrapper and getattr(model, "cls", None) is None
            context.emit(WrapperAttribute(site, name, site.at(node.value), wrapper.site, wrapper.library, is_others))
    return attributes.load(context, model, name, node, called=called)


def _has_attribute(context: Context, model: Value, name: str) -> bool:
    if type(model) is not Instance or not model.is_module:
        return False
    classes.force(context, model)
    if model.cls:
        lineage = classes.lineage(context, model.cls)
        return lineage.defines(name) or any(name in method.changed_attributes for method in lineage.methods)
    return model.weighted or name in model.cells


KINDS[ObjectKind.WRAPPER] = modules.MODULE.but(attribute=_attribute, call=call)
