"""Code that `torch.jit.trace`, `torch.jit.script` or `torch.export` captures."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import attributes, calls, functions, joins, meetings, previews
from torchdevlint.analysis.context import Context, Frame, handles
from torchdevlint.domain.devices import UNKNOWN_DEVICE, Device, Kind, leaves, may_be_host, may_be_placed
from torchdevlint.domain.events import Capture, Move, Trace, TracedPlacement
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import (
    Argument,
    Call,
    Const,
    DeviceValue,
    Instance,
    Mapping,
    Opaque,
    Slot,
    Species,
    Spelling,
    Tensor,
    Value,
)
from torchdevlint.source import syntax

CAPTURED = ("captured",)
_CAPTURES = {
    "torch.jit.trace": Capture.TRACE,
    "torch.jit.trace_module": Capture.TRACE,
    "torch.jit.script": Capture.SCRIPT,
    "torch.export.export": Capture.EXPORT,
    "torch.export.export_for_training": Capture.EXPORT,
}


@handles(*_CAPTURES)
def _capture(context: Context, call: Call) -> Value:
    target = call.value(0, "func", "mod", "obj")
    if target is None or context.follows_every_call:
        return Opaque()
    examples = call.get(1, "example_inputs", "args", "inputs")
    parts = list(meetings.parts_of(examples)) if examples else []
    context.trace = trace = Trace(call.site, _CAPTURES[call.name], parts[0].device if parts else UNKNOWN_DEVICE)
    callees = [target]
    if call.name.endswith("trace_module") and examples and type(examples.value) is Mapping:
        names = [
            cst.Attribute(cst.Name("_"), cst.Name(str(key))) for key in examples.value.cells if str(key).isidentifier()
        ]
        callees = [attributes.load(context, target, name.attr.value, name, called=True) for name in names]
    with previews.preview(context):
        for callee in callees:
            calls.invoke(context, callee, previews.unknown_call(context, call.site))
    context.trace = None
    captured = Instance(Species.MODULE, call.site, created=context.tick())
    captured.cells.update({CAPTURED: Const(trace), Slot.PLACE: DeviceValue(UNKNOWN_DEVICE)})
    return captured


def run_scripted(context: Context, frame: Frame) -> None:
    """A function under `@torch.jit.script`."""
    decorator = _script_decorator(frame.activation.function)
    assert decorator is not None
    context.trace = Trace(Site(decorator, frame.fragment, frame.activation), Capture.SCRIPT, UNKNOWN_DEVICE)
    functions.run(context, frame)
    context.trace = None


def _script_decorator(function: object) -> cst.CSTNode | None:
    decorators = (part.decorator for part in getattr(function, "decorators", ()))
    return next(
        (node for node in decorators if syntax.last_name(node) in ("script", "script_method", "script_if_tracing")),
        None,
    )


def note_placement(context: Context, site: Site, device: Device, given: Argument | None, move: Move | None) -> None:
    assert context.trace is not None
    value = joins.narrow(given.value) if given else None
    from_tensor = isinstance(value, Tensor) or (type(value) is DeviceValue and value.spelling is Spelling.OF_TENSOR)
    from_tensor |= device.kind is Kind.FOLLOWS
    if not from_tensor and not any(leaf.family == "cuda" for leaf in leaves(device)):
        return
    if from_tensor and any(_script_decorator(activation.function) for activation in site.activation.chain()):
        return  # a trace keeps a scripted function as it is written
    if any("is_tracing" in syntax.code_of(test) or "is_scripting" in syntax.code_of(test) for test in context.tests):
        return
    frame, like = context.frame, None
    if from_tensor and given:
        like = (syntax.dotted(given.site.node) or "").removesuffix(".device") or None
        like = like if like != "device" and (like or "").count(".") < 2 and like != "self" else None
    if like is None:
        inputs = [name for name in frame.parameters if isinstance(frame.scope.cells.get(name), Tensor | Opaque)]
        like = inputs[0] if inputs else None
    factory = None if move else syntax.last_name(site.node)
    argument, named = given.site if given else None, device.origin.site if device.origin else None
    named = named if named and named.activation is site.activation else None
    context.emit(TracedPlacement(site, context.trace, device, from_tensor, move, factory, like, argument, named))


def note_saved(context: Context, captured: Value, site: Site) -> None:
    record = captured.cells.get(CAPTURED) if type(captured) is Instance else None
    if type(record) is Const:
        record.value.leaves_device = record.value.leaves_device or site


@handles("torch.jit.save", "torch.export.save")
def _save(context: Context, call: Call) -> Value:
    note_saved(context, call.value(0) or Opaque(), call.site)
    return Opaque()


@handles("torch.export.passes.move_to_device_pass")
def _repair(context: Context, call: Call) -> Value:
    record = getattr(call.value(0), "cells", {}).get(CAPTURED)
    if type(record) is Const:
        record.value.repaired = True
    return Opaque()


def call(context: Context, captured: Instance, trace: Trace, call: Call) -> Value:
    used_on = joins.device_of(joins.narrow(call.positional[0].value)) if call.positional else UNKNOWN_DEVICE
    if (may_be_host(trace.device) and may_be_placed(used_on)) or (may_be_placed(trace.device) and may_be_host(used_on)):
        trace.leaves_device = trace.leaves_device or call.site
    return Opaque()
