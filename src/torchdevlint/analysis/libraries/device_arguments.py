"""`device` and `map_location` parameters that a function does not read, or does not hand on."""

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Function
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.interpreter import classes
from torchdevlint.analysis.libraries import model_calls
from torchdevlint.domain.devices import may_be_host
from torchdevlint.domain.events import OmittedDevice, UnusedDevice
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import DeviceValue
from torchdevlint.domain.values import Call, Const
from torchdevlint.semantics import conventions

_NAMES = (*conventions.DEVICE_PARAMETERS, *conventions.GPU_FLAG_PARAMETERS)


def check_used(context: Context, frame: Frame) -> None:
    function = frame.function
    if function is None or not isinstance(function.node, ir.Function):
        return
    for parameter in function.node.parameters:
        name, usage = parameter.name, function.usage
        if name in conventions.DEVICE_PARAMETERS and usage.variables.isdisjoint((name, "locals")):
            declared = Site(parameter.target, frame.activation)
            context.emit(UnusedDevice(declared, name, _has_fixed_signature(context, function)))


def _has_fixed_signature(context: Context, function: Function) -> bool:
    """It is a callback, an override or a stub."""
    file = context.facts.usage
    if function.nested or not function.is_transparent or function.decorators & {"abstractmethod", "override"}:
        return True
    if function.owner is None:
        return function.name in file.reads
    if function.name == "__init__":
        return False
    lineage = classes.lineage(context, function.owner)
    is_inherited = lineage.has_unknown_base or lineage.method(function.name, after=function.owner) is not None
    return is_inherited or len(function.file.functions(function.name)) > 1


def check_forwarded(context: Context, callee: Function, call: Call, bound: bool) -> None:
    """The caller was given a device, and leaves the callee's parameter for one at its default."""
    if bound:
        model_calls.check_abstract(context, callee, call)
    frame = context.frame
    if frame.activation.call is not None or call.more_keywords or call.more_positional:
        return
    for name in _NAMES:
        if name not in callee.usage.parameters or name in call.keywords:
            continue
        given = _own_setting(frame, name)
        if not (own := given or _picked_device(context, name)):
            continue
        for position, parameter in enumerate(callee.node.parameters):
            omitted = position - bound >= len(call.positional) or parameter.kind == "keyword"
            if parameter.name == name and omitted and parameter.default:
                default, function = context.site(parameter.default), context.site(callee.node)
                context.emit(OmittedDevice(call.site, own, name, default, function, callee.usage, bool(given)))


def _picked_device(context: Context, name: str) -> str | None:
    """A device that the caller has chosen for itself, or has under another name than the callee."""
    if name not in conventions.DEVICE_PARAMETERS or context.state.gpu_side < 0:
        return None
    held = context.frame.scope.cells.get("device")
    if held is None:
        return _own_setting(context.frame, "device")
    options = list(joins.options(held))
    if all(type(option) is Const and option.value == "cpu" for option in options):
        return None
    return "device" if not all(type(each) is DeviceValue and may_be_host(each.device) for each in options) else None


def _own_setting(frame: Frame, name: str) -> str | None:
    if name in frame.parameters:
        return name
    cells = getattr(frame.receiver, "cells", {})
    lineage = getattr(getattr(frame.receiver, "cls", None), "lineage", None)
    return "self.device" if name == "device" and (name in cells or (lineage and lineage.defines(name))) else None
