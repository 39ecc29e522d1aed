"""Objects of other libraries that put their inputs, their results or themselves on a device."""

from torchdevlint.analysis.core import contents, escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.libraries import module_trees
from torchdevlint.analysis.tensors import placement
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Kind, may_be_host, may_be_placed
from torchdevlint.domain.tensors import DeviceValue
from torchdevlint.domain.values import NONE, Argument, Call, Const, Instance, Mapping, Opaque, Slot, Value
from torchdevlint.semantics import conventions, libraries


def hook(context: Context, model: Value) -> None:
    for option in joins.options(model):
        if joins.is_module(option):
            module_trees.move(context, option, UNKNOWN_DEVICE, None)
        if isinstance(option, Instance | Opaque):
            context.state.write(option.cells, Slot.HOOKED, NONE)


@FUNCTIONS.models(*libraries.HOOKING_FUNCTIONS)
def _offload(context: Context, call: Call) -> Value:
    model = call.value(0, "model", "module") or Opaque()
    escapes.escape_arguments(context, call)
    hook(context, model)
    return model


@FUNCTIONS.models("peft.prepare_model_for_kbit_training", "peft.utils.prepare_model_for_kbit_training")
def _quantized(context: Context, call: Call) -> Value:
    """The call shows that the checkpoint was a quantized one, which is loaded onto a GPU."""
    model = call.value(0, "model") or Opaque()
    escapes.escape(context, model)
    return model


def is_quantized(call: Call) -> bool:
    """Whether the checkpoint's name, or the configuration that comes with it, says so."""
    names = joins.options(call.value(0, "pretrained_model_name_or_path") or NONE)
    if any(type(name) is Const and libraries.loads_onto_gpu(str(name.value)) for name in names):
        return True
    return "quantization_config" in getattr(call.value(None, "config"), "cells", ())


@FUNCTIONS.models(*libraries.GRAPH_MAKERS)
def _graph(context: Context, call: Call) -> Value:
    escapes.escape_arguments(context, call)
    given = call.get(None, "device")
    if given is None or (device := placement.to_device(context, given)) is None or may_be_host(device):
        return Opaque()
    placement.placed(context, call.site, device, given)
    return Opaque(device=device)


def is_told_a_device(call: Call) -> bool:
    named = (*((given.site.name, given) for given in call.positional), *call.keywords.items())
    return any(_names_device(name, given) or holds_placed(given.value) for name, given in named)


def _names_device(name: str, given: Argument) -> bool:
    return any(
        (type(value) is DeviceValue and value.device.kind is not Kind.HOST)
        or (type(value) is Const and value.site is not None and value.value != "cpu")
        or (type(value) is Opaque and conventions.names_device(name))
        or (type(value) is Mapping and "device" in value.cells)
        for value in joins.options(given.value)
    )


def holds_placed(value: Value) -> bool:
    """Whether it is, holds or gives data that has been put on an accelerator."""
    return any(map(_is_placed_data, contents.nested(value)))


def _is_placed_data(value: Value) -> bool:
    if isinstance(value, Opaque | Instance):
        is_model = Slot.USED_AS_MODEL in value.cells or getattr(value, "is_module", False)
        return Slot.PLACING in value.cells or (may_be_placed(places.place_of(value)) and not is_model)
    return may_be_placed(joins.device_of(value))
