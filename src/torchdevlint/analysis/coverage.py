"""Which of a file's forward passes and training steps had all their devices known, and why the others did not."""

from collections.abc import Iterator
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.domain.devices import Why
from torchdevlint.domain.facts import Doubt, FileFacts
from torchdevlint.domain.sites import Activation, Site

_FORWARD = "forward"
# No finding may have been made of that, as for `.cuda()` beside an argument.
_MAY_DIFFER = "its operands may be on different devices"
_NOT_REACHED = "no run of it reached this call"


class Pass(NamedTuple):
    is_forward: bool
    name: str
    node: ir.Instruction  # where it first met an unknown device, if it did
    reason: str  # empty if all were known


def passes(facts: FileFacts) -> Iterator[Pass]:
    runs: dict[ir.Instruction, dict[Activation, tuple[Site, Doubt] | None]] = {}
    for site in facts.passes:
        if site.is_checked and (unit := _unit_of(site.node)):
            runs.setdefault(unit, {})[site.activation] = None
    for doubt in filter(lambda each: _is_of_tensor(each, facts), facts.doubts):
        for site in doubt.site.chain():
            of_unit = runs.get(site.activation.function or _unit_of(site.node) or site.node, {})
            if site.activation in of_unit:
                of_unit[site.activation] = of_unit[site.activation] or (site, doubt)
    for unit, of_unit in runs.items():
        is_forward = type(unit) is ir.Function and unit.name == _FORWARD
        # A step's own run takes its model on trust, so callers that hand it one have the last word.
        called = [] if is_forward else [found for activation, found in of_unit.items() if activation.call]
        outcomes = called or list(of_unit.values())
        if all(outcomes) and (first := outcomes[-1]):
            yield Pass(is_forward, _name(unit), first[0].node, _reason(*first))
        else:
            yield Pass(is_forward, _name(unit), getattr(unit, "target", unit), "")
    for call in facts.usage.calls:
        if call.path.endswith(".backward") and (unit := _unit_of(call.node)) and unit not in runs:
            runs[unit] = {}
            yield Pass(False, _name(unit), call.node, _NOT_REACHED)


def _unit_of(node: ir.Instruction) -> ir.Instruction | None:
    """Its function, or else the outermost loop. A `backward` method is a part of the step that calls it."""
    loop = None
    for outer in node.ancestors:
        if isinstance(outer, ir.Routine):
            return outer if type(outer) is ir.Function and outer.name != "backward" else None
        loop = outer if isinstance(outer, ir.For | ir.While) else loop
    return loop


def _name(unit: ir.Instruction) -> str:
    if type(unit) is not ir.Function:
        return "top-level loop"
    return f"{unit.owner.name}.{unit.name}" if unit.owner else unit.name


def _is_of_tensor(doubt: Doubt, facts: FileFacts) -> bool:
    """Only the end of the file shows all the uses that make a tensor of an unknown value."""
    if doubt.unless_plain is None or joins.is_tensor(doubt.unless_plain, as_operand=True):
        return True
    return doubt.device.lost_at is not None and doubt.device.lost_at.node in facts.made_of_tensors


def _reason(site: Site, doubt: Doubt) -> str:
    operand, device = doubt.operand, doubt.device
    inside = "" if doubt.site is site else f" ({operand.where})"
    if device.why is Why.LIMIT and device.lost_at is None:
        return f"{operand.quoted}{inside} was not followed, since {device.why.value}"
    source = device.lost_at or (device.unmoved.site if device.unmoved else None)
    lost = f": {source.quoted} ({source.where})" if source and source.node is not operand.node else ""
    why = _MAY_DIFFER if device.why is Why.MISMATCH else device.why.value
    return f"the device of {operand.quoted}{inside} is unknown, since {why}{lost}"
