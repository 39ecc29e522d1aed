"""Placements in code that a trace, a script or an export records."""

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.devices import Device, Kind, leaves
from torchdevlint.domain.events import TracedPlacement
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import DeviceValue, Move, Spelling, Tensor
from torchdevlint.domain.values import Argument, Opaque

_SCRIPTING = frozenset({"script", "script_method", "script_if_tracing"})


def script_decorator(function: ir.Routine | None) -> ir.Instruction | None:
    return next((node for node in getattr(function, "decorators", ()) if ir.name_of(node) in _SCRIPTING), None)


def note_placement(context: Context, site: Site, device: Device, given: Argument | None, move: Move | None) -> None:
    assert context.mode.trace is not None
    value = joins.narrow(given.value) if given else None
    from_tensor = isinstance(value, Tensor) or (type(value) is DeviceValue and value.spelling is Spelling.OF_TENSOR)
    from_tensor |= device.kind is Kind.FOLLOWS
    if not from_tensor and not any(leaf.family == "cuda" for leaf in leaves(device)):
        return
    if from_tensor and any(script_decorator(each.activation.function) for each in site.chain()):
        return  # a trace keeps a scripted function as it is written
    if any(test.node.usage.mentions(("is_tracing", "is_scripting")) for test in context.tests):
        return
    frame = context.frame
    path = (ir.dotted(given.site.node) or "").removesuffix(".device") if from_tensor and given else ""
    inputs = (name for name in frame.parameters if isinstance(frame.scope.cells.get(name), Tensor | Opaque))
    like = path if path not in ("", "device", "self") and path.count(".") < 2 else next(inputs, None)
    argument, named = given.site if given else None, device.origin.site if device.origin else None
    named = named if named and named.activation is site.activation else None
    context.emit(TracedPlacement(site, context.mode.trace, from_tensor, move, like, argument, named))
