"""Where a model that was never moved can be moved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, TypeGuard

import libcst as cst

from torchdevlint.domain.events import Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.placements import Placement, Spot
from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.failures import always_follows
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import destinations, devices, objects, retreats
from torchdevlint.semantics import layers, operators
from torchdevlint.source import syntax

_RESHAPE = frozenset({"insert", "pop", "append", "extend", "add_module"})
# These work wherever the model is.
_INDIFFERENT = layers.MODULE_SIGNS | {"zero_grad", "requires_grad_", "training", "apply", "modules", "named_modules"}


class _Held(NamedTuple):
    """A model, in a function that keeps it."""

    site: Site  # the call that gives it
    made: cst.CSTNode | None  # that call with its wrappers, unless it gives other things too
    holder: cst.CSTNode
    uses: list[cst.CSTNode]
    is_returned: bool


def placement(meeting: Meeting, built: Site, facts: FileFacts) -> Placement | None:
    """At the call that makes it, which is the constructor or a factory around that, or else before its first use."""
    origin = meeting.stray.device.origin
    if origin is None or (origin.is_presumed and built.name == "from_pretrained"):
        return None  # a quantized checkpoint places itself, and refuses `.to()`
    if retreats.has_move_without_result(facts, built, is_presumed=origin.is_presumed):
        return None
    flow = flow_of(facts.file)
    for held in _holders(flow, built, is_presumed=origin.is_presumed):
        if objects.has_hooks(flow) or any(_changes_or_exports(flow, meeting, use) for use in held.uses):
            return None
        is_fatal = always_reaches(flow, held.site, meeting.site)
        if is_fatal or (not held.is_returned and _is_only_run_there(flow, meeting, held, facts)):
            if found := next(_placements(flow, meeting, held), None):
                return found
    return None


def _holders(flow: Flow, built: Site, *, is_presumed: bool) -> Iterator[_Held]:
    """Innermost first. A function that returns the model may leave the move to its caller."""
    is_returned, position = False, None
    for site in (each for each in built.chain() if each.is_checked and type(each.node) is cst.Call):
        flow.add(site.fragment)
        made = _end_of_chain(flow, site.node)
        choice = flow.parents[made]
        targets: list[cst.CSTNode] = [*flow.targets_of(choice if type(choice) is cst.IfExp else made)]
        if position is not None:
            targets = [each.elements[position].value for each in targets if _has_item(each, position)]
        uses = _uses(flow, targets[0]) if len(targets) == 1 else []
        # A trainer that builds the model has a `train` too, but no `to`.
        is_module = site == built or is_returned
        if is_presumed and site == built:
            is_module = any(flow.attribute_on(use) in layers.MODULE_SIGNS for use in uses)
        results = [each for use in (made, *uses) for each in _returned_at(flow, _end_of_chain(flow, use))]
        is_moved = any(_moves(flow, use) for use in uses)
        if is_module and uses and not is_moved:
            yield _Held(site, made if position is None else None, targets[0], uses, bool(results))
        is_returned = is_module and bool(results)
        position = results[0] if is_returned else None


def _moves(flow: Flow, use: cst.CSTNode) -> bool:
    call = flow.method_on(use)
    is_layout = call is not None and len(call.args) == 1 and "memory_format" in syntax.keywords(call)
    return flow.attribute_on(use) in layers.MOVE_METHODS and not is_layout


def _has_item(target: cst.CSTNode, position: int) -> TypeGuard[cst.Tuple]:
    return type(target) is cst.Tuple and [type(each) for each in target.elements][position:][:1] == [cst.Element]


def _returned_at(flow: Flow, node: cst.CSTNode) -> Iterator[int | None]:
    """Its position in a returned tuple, or None if it is the whole result."""
    parent = flow.parents[node]
    if type(parent) is cst.Return:
        yield None
    elif type(parent) is cst.Element and type(whole := flow.parents[parent]) is cst.Tuple:
        yield from [whole.elements.index(parent)] if type(flow.parents[whole]) is cst.Return else ()


def _placements(flow: Flow, meeting: Meeting, held: _Held) -> Iterator[Placement]:
    """Where branches build several models, one move after them serves all."""
    name = held.holder
    has_rivals = any(type(use) is cst.Name and len(flow.definitions(use)) > 1 for use in held.uses[:1])
    at_birth = destinations.chosen_at(meeting, held.site) if held.made else None
    birth = [Placement(held.site.at(held.made), at_birth, Spot.USE)] if held.made and at_birth is not None else []
    yield from () if has_rivals else birth
    blocks = {flow.parents[flow.statement(held.site.node)]}
    blocks |= {each for each in flow.ancestors(held.site.node) if flow.function(each) is flow.function(held.site.node)}
    for use in held.uses if syntax.dotted(name) else ():
        statement = flow.statement(use)
        place = Site(statement, flow.fragment_of(statement), held.site.activation)
        is_own_line = (
            flow.parents[statement] in blocks and place.opens_line and flow.start(use) > flow.start(held.site.node)
        )
        if syntax.dotted(use) == syntax.dotted(name) and is_own_line and _is_module_on_every_path(flow, use):
            if (device := destinations.chosen_at(meeting, place)) is not None:
                yield Placement(place, device, Spot.BEFORE, str(syntax.dotted(name)))
    yield from birth


def _is_module_on_every_path(flow: Flow, use: cst.CSTNode) -> bool:
    """No other branch gives something that lacks `to`, or places its own model."""
    found = flow.definitions(use) if type(use) is cst.Name else ()
    return len(found) <= 1 or all(
        type(each.value) is cst.Call and syntax.method_of(each.value) not in layers.MOVE_METHODS for each in found
    )


def _end_of_chain(flow: Flow, module: cst.CSTNode) -> cst.CSTNode:
    """`nn.Sequential(module).eval().half()`."""
    while (outer := flow.call_of(module)) and flow.callee(outer) == "torch.nn.Sequential":
        module = outer
    while (call := flow.method_on(module)) and syntax.method_of(call) in layers.MODULE_RETURNS_SELF:
        module = call
    return module


def _uses(flow: Flow, holder: cst.CSTNode) -> list[cst.CSTNode]:
    if type(holder) is cst.Name:
        reads = flow.reads(holder.value, flow.bindings[holder])
        return sorted({use for read in reads for use in flow.uses(read)}, key=flow.start)
    return [each for each in flow.same_values(holder) if each not in flow.stored] if syntax.is_path(holder) else []


def _changes_or_exports(flow: Flow, meeting: Meeting, use: cst.CSTNode) -> bool:
    """It gains or loses a layer, or hands out its weights in a run that may end before the meeting."""
    if flow.attribute_on(use) in _RESHAPE or (
        flow.parents[use] in flow.stored and type(flow.parents[use]) is cst.Subscript
    ):
        return True
    state = flow.method_on(use) if flow.attribute_on(use) == "state_dict" else None
    if state and flow.callee(flow.call_of(state)) == "copy.deepcopy":
        state = flow.call_of(state)
    later = (
        site for site in meeting.site.chain() if site.is_checked and flow.function(site.node) is flow.function(use)
    )
    return (
        state is not None
        and not flow.targets_of(state)
        and any(flow.start(use) < flow.start(site.node) for site in later)
    )


def always_reaches(flow: Flow, made: Site, failure: Site) -> bool:
    way = list(failure.chain())
    own = [each for each in way if each.activation.function is made.activation.function and each.is_checked]
    inner = (each for each in way if own and each.activation.depth > own[0].activation.depth and each.is_checked)
    return bool(own) and always_follows(flow, made.node, own[0].node) and all(map(devices.always_runs, inner))


def _is_only_run_there(flow: Flow, meeting: Meeting, held: _Held, facts: FileFacts) -> bool:
    """Each call of it is on the way to a meeting that fails, and the analysis has followed whoever is handed it."""
    # A file that runs its model as soon as it is loaded is a program, from which nobody imports.
    start, made = list(meeting.site.chain())[-1], held.site.node
    is_program = start.is_checked and flow.function(start.node) is None and not flow.is_under_main_guard(start.node)
    if flow.function(made) is None and not flow.is_under_main_guard(made) and not is_program:
        return False
    failing = facts.derive(_failing_calls).get(meeting.built and meeting.built.node, set())
    calls = [call for use in held.uses if (call := _call_on(flow, use))]
    fatal = [call for call in calls if not failing.isdisjoint((call, *flow.ancestors(call)))]
    return all(
        any(flow.runs_with(call, each) for each in fatal) or not _runs_layer(call, facts, set()) for call in calls
    )


def _failing_calls(facts: FileFacts) -> dict[object, set[cst.CSTNode]]:
    """For each model, what is on the way to a meeting with its weights."""
    found: dict[object, set[cst.CSTNode]] = {}
    for event in facts.events:
        if type(event) is Meeting and event.built:
            found.setdefault(event.built.node, set()).update(site.node for site in event.site.chain())
    return found


def _call_on(flow: Flow, use: cst.CSTNode) -> cst.Call | None:
    """The call of the model, of a part of it, or of a method of either."""
    while isinstance(parent := flow.parents[use], cst.Attribute | cst.Subscript):
        use = parent
    return parent if type(parent) is cst.Call else None


def _runs_layer(call: cst.Call, facts: FileFacts, seen: set[str]) -> bool:
    """False for a method of the project that only calls others like it, and the methods of tensors."""
    name = syntax.method_of(call)
    if name in _INDIFFERENT or name in seen:
        return False
    seen.add(name)
    bodies = [each.body for file in facts.modules for each in flow_of(file).functions(name)]
    calls = (part for body in bodies for part in descendants(body) if type(part) is cst.Call)
    inner = (each for each in calls if syntax.dotted(syntax.root_of(each.func)) in ("self", "super"))
    return not bodies or any(
        operators.signature(f"Tensor.{syntax.method_of(each)}") is None and _runs_layer(each, facts, seen)
        for each in inner
    )
