"""Where a model that was never moved can be moved."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import Meeting
from torchdevlint.domain.placements import Placement, Spot
from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.flow.failures import always_follows
from torchdevlint.proofs import destinations, devices, objects
from torchdevlint.semantics import layers
from torchdevlint.source import syntax

_RESHAPE = frozenset({"insert", "pop", "append", "extend", "add_module"})
# These work wherever the model is.
_INDIFFERENT = layers.MODULE_SIGNS | {"zero_grad", "requires_grad_", "training", "apply", "modules", "named_modules"}


def placement(meeting: Meeting, built: Site) -> Placement | None:
    """At the call that makes it, which is the constructor or a factory around that, or else before its first use."""
    origin = meeting.stray.device.origin
    if origin is None or (origin.is_presumed and built.name == "from_pretrained"):
        return None  # a quantized checkpoint places itself, and refuses `.to()`
    is_returned = False
    for site in (each for each in built.chain() if each.is_checked and type(each.node) is cst.Call):
        flow = flow_of(site.fragment)
        made = _end_of_chain(flow, site.node)
        targets = flow.targets_of(made)
        uses = _uses(flow, made, targets[0]) if len(targets) == 1 else []
        is_module = is_returned or (site == built and not origin.is_presumed)
        is_module |= any(flow.attribute_on(use) in layers.MODULE_SIGNS for use in uses)
        is_returned = is_module and any(
            type(flow.parents[_end_of_chain(flow, each)]) is cst.Return for each in (made, *uses)
        )
        if (
            is_returned
            or not uses
            or not is_module
            or any(flow.attribute_on(use) in layers.MOVE_METHODS for use in uses)
        ):
            continue
        if objects.has_hooks(flow) or any(_changes_or_exports(flow, meeting, use) for use in uses):
            return None
        # A file that runs its model as soon as it is loaded is a program, from which nobody imports.
        start = list(meeting.site.chain())[-1]
        is_program = start.is_checked and flow.function(start.node) is None and not flow.is_under_main_guard(start.node)
        is_importable = flow.function(made) is None and not flow.is_under_main_guard(made) and not is_program
        if not (_always_fails(flow, meeting, site) or (not is_importable and _is_only_run_there(flow, meeting, uses))):
            continue
        if (device := destinations.spelled_at(meeting, site)) is not None:
            return Placement(site.at(made), device, Spot.USE)
        block = flow.parents[flow.statement(made)]
        name = targets[0]
        for statement in (
            flow.statement(use) for use in uses if type(name) is cst.Name and syntax.dotted(use) == name.value
        ):
            place = Site(statement, flow.fragment_of(statement), site.activation)
            is_own_line = flow.parents[statement] is block and place.opens_line
            if is_own_line and (device := destinations.spelled_at(meeting, place)) is not None:
                return Placement(place, device, Spot.BEFORE, str(syntax.dotted(name)))
    return None


def _end_of_chain(flow: Flow, module: cst.CSTNode) -> cst.CSTNode:
    """`nn.Sequential(module).eval().half()`."""
    while (outer := flow.call_of(module)) and flow.callee(outer) == "torch.nn.Sequential":
        module = outer
    while (call := flow.method_on(module)) and syntax.method_of(call) in layers.MODULE_RETURNS_SELF:
        module = call
    return module


def _uses(flow: Flow, made: cst.CSTNode, holder: cst.CSTNode) -> list[cst.CSTNode]:
    if type(holder) is cst.Name:
        return sorted(flow.uses(made), key=flow.start)
    return [each for each in flow.same_values(holder) if each not in flow.stored] if syntax.is_path(holder) else []


def _changes_or_exports(flow: Flow, meeting: Meeting, use: cst.CSTNode) -> bool:
    """It gains or loses a layer, or hands out its weights in a run that may end before the meeting."""
    if flow.attribute_on(use) in _RESHAPE or (
        flow.parents[use] in flow.stored and type(flow.parents[use]) is cst.Subscript
    ):
        return True
    state = flow.method_on(use) if flow.attribute_on(use) == "state_dict" else None
    later = (
        site for site in meeting.site.chain() if site.is_checked and flow.function(site.node) is flow.function(use)
    )
    return (
        state is not None
        and not flow.targets_of(state)
        and any(flow.start(use) < flow.start(site.node) for site in later)
    )


def _always_fails(flow: Flow, meeting: Meeting, made: Site) -> bool:
    way = list(meeting.site.chain())
    own = [each for each in way if each.activation.function is made.activation.function and each.is_checked]
    inner = (each for each in way if own and each.activation.depth > own[0].activation.depth and each.is_checked)
    return bool(own) and always_follows(flow, made.node, own[0].node) and all(map(devices.always_runs, inner))


def _is_only_run_there(flow: Flow, meeting: Meeting, uses: list[cst.CSTNode]) -> bool:
    """Each call of it is on the way to a meeting that fails, and the analysis has followed whoever is handed it."""
    failing = {site.node for kin in meeting.kin for site in kin.site.chain()}
    runs = (use for use in uses if flow.attribute_on(use) not in _INDIFFERENT and not flow.call_of(use))
    return not any(failing.isdisjoint(flow.ancestors(use)) for use in runs)
