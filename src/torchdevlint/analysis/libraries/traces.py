"""Code that `torch.jit.trace`, `torch.jit.script` or `torch.export` captures."""

from torchdevlint import ir
from torchdevlint.analysis.core import contents, escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.interpreter import attributes, functions
from torchdevlint.analysis.libraries import previews
from torchdevlint.analysis.tensors import captured, mixing
from torchdevlint.domain.devices import UNKNOWN_DEVICE, may_be_host, may_be_placed
from torchdevlint.domain.events import Capture, Meeting, Trace
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Call, Const, Instance, Mapping, ObjectKind, Opaque, Value

CAPTURED = ("captured",)
_CAPTURES = {
    "torch.jit.trace": Capture.TRACE,
    "torch.jit.trace_module": Capture.TRACE,
    "torch.jit.script": Capture.SCRIPT,
    "torch.export.export": Capture.EXPORT,
    "torch.export.export_for_training": Capture.EXPORT,
}


@FUNCTIONS.models(*_CAPTURES)
def _capture(context: Context, call: Call) -> Value:
    target = call.value(0, "func", "mod", "obj")
    if target is None or context.mode.is_preview:
        return Opaque()
    examples = call.get(1, "example_inputs", "args", "inputs")
    parts = list(mixing.parts_of(examples)) if examples else []
    trace = Trace(call.site, _CAPTURES[call.name], parts[0].device if parts else UNKNOWN_DEVICE)
    callees = [target]
    if call.name.endswith("trace_module") and examples and type(examples.value) is Mapping:
        reads = [ir.expression(call.site.file, f"_.{key}") for key in examples.value.cells if str(key).isidentifier()]
        named = (each for each in reads if type(each) is ir.Attribute)
        callees = [attributes.load(context, target, each.name, each, called=True) for each in named]
    with previews.preview(context, trace=trace):
        for callee in callees:
            context.invoke(callee, previews.unknown_call(context, call.site))
    captured = Instance(ObjectKind.MODULE, call.site, created=context.tick(), cells={CAPTURED: Const(trace)})
    return places.born_on(UNKNOWN_DEVICE, captured)


@FUNCTIONS.models("torch.onnx.export", "torch.onnx._export")
def _export_to_onnx(context: Context, call: Call) -> Value:
    """It runs the model on the example, and the older function gives that output."""
    model, example, first = call.get(0, "model"), call.get(1, "args"), len(context.events)
    if model is None or example is None or "kwargs" in call.keywords:
        return escapes.unknown_result(context, call)
    given = [example._replace(value=each) for each in contents.listed(example.value) or [example.value]]
    output = context.invoke(model.value, Call(call.site, given, more_keywords=True))
    for event in (each for each in context.events[first:] if type(each) is Meeting):
        event.is_guessed = True  # exporters differ in what they run
        event.stray, event.other = (
            part._replace(site=model.site) if part.site == call.callee else part for part in (event.stray, event.other)
        )
    return output if call.name.endswith("_export") else Opaque()


def run_scripted(context: Context, frame: Frame) -> None:
    """A function under `@torch.jit.script`."""
    decorator = captured.script_decorator(frame.activation.function)
    assert decorator is not None
    with context.under(trace=Trace(Site(decorator, frame.activation), Capture.SCRIPT, UNKNOWN_DEVICE)):
        functions.run(context, frame)


def note_saved(captured: Value, site: Site) -> None:
    if trace := contents.noted(captured, CAPTURED):
        trace.leaves_device = trace.leaves_device or site


@FUNCTIONS.models("torch.jit.save", "torch.export.save")
def _save(context: Context, call: Call) -> Value:
    note_saved(call.value(0) or Opaque(), call.site)
    return Opaque()


@FUNCTIONS.models("torch.export.passes.move_to_device_pass")
def _repair(context: Context, call: Call) -> Value:
    if trace := contents.noted(call.value(0), CAPTURED):
        trace.repaired = True
    return Opaque()


def call(trace: Trace, call: Call) -> Value:
    used_on = joins.device_of(joins.narrow(call.positional[0].value)) if call.positional else UNKNOWN_DEVICE
    if (may_be_host(trace.device) and may_be_placed(used_on)) or (may_be_placed(trace.device) and may_be_host(used_on)):
        trace.leaves_device = trace.leaves_device or call.site
    return Opaque()
