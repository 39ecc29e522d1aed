"""The `torch.cuda` calls: probes, those that need a GPU, and deprecated ones."""

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.interpreter import guards
from torchdevlint.analysis.tensors import gpu_state, placement
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.events import CudaUse, StrayStream
from torchdevlint.domain.tensors import DeviceValue
from torchdevlint.domain.values import Call, Flag, Opaque, Value
from torchdevlint.semantics import cuda


@FUNCTIONS.models(*cuda.PROBES)
def _is_available(context: Context, call: Call) -> Value:
    if not _is_for_a_load(call.site.node):
        context.frame.activation.probes = context.frame.activation.probes or call.site
    if call.name == "torch.cuda.is_available" and cuda.LAZY_CHECK not in context.facts.usage.strings:
        gpu_state.start_cuda(context, call.site)
    return Flag(atom(call.name, gpu=0 if call.name.endswith("is_built") else 1))


def _is_for_a_load(probe: ir.Instruction) -> bool:
    """`map_location=None if available else "cpu"` picks no device for the rest of the code."""
    choice = probe.parent
    is_fallback = type(choice) is ir.Choice and ir.is_const(choice.body, None)
    return is_fallback and type(choice.parent) is ir.Argument and choice.parent.keyword == "map_location"


@FUNCTIONS.models(*cuda.DEVICE_COUNTS)
def _device_count(context: Context, call: Call) -> Value:
    return context.process.setdefault(call.name, Opaque("gpu_count"))


@FUNCTIONS.models(*cuda.MEMORY_COUNTERS)
def _memory_in_use(context: Context, call: Call) -> Value:
    return Opaque("gpu_memory")


@FUNCTIONS.models(*cuda.NEEDED_CUDA_ONCE)
def _needed_cuda_once(context: Context, call: Call) -> Value:
    context.emit(CudaUse(call.site, call.site, guards.is_guarded(context), False, only_in_old_releases=True))
    return Opaque("cuda_capability")


@FUNCTIONS.models(*cuda.NEEDS_CUDA, "torch.accelerator.synchronize")
def _needs_cuda(context: Context, call: Call) -> Value:
    name, given = call.name.rpartition(".")[2], call.get(0, "device")
    may_name_none = given and any(getattr(each, "value", 0) == -1 for each in joins.options(given.value))
    if "accelerator" not in call.name and not (name == "set_device" and may_name_none):
        gpu_state.needs_cuda(context, call.site)
        gpu_state.start_cuda(context, call.site)
    if name == "synchronize":
        gpu_state.synchronise(context)
    elif name == "set_device" and given:
        placement.ordinal_of(context, given.value, call.site)
    elif name == "current_device":
        context.facts.guarded_spellings.add(call.site.node)
        return DeviceValue(placement.accelerator(call.site))
    elif call.name in cuda.STREAMS and not call.arguments and (device := _given_device(context)):
        context.emit(StrayStream(call.site, device))
    return Opaque(name)


def _given_device(context: Context) -> str | None:
    """The device that this code was told to work on, if it was told one."""
    frame = context.frame
    if "device" in frame.parameters:
        return "device"
    held = getattr(frame.receiver, "cells", {}).get("device")
    chosen = [joins.device_of(option).variable for option in joins.options(held)] if held else []
    return "self.device" if any(each and each.name == "device" for each in chosen) else None
