"""Where a model that was never moved can be moved."""

from collections.abc import Iterator
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.domain.devices import is_alike
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.placements import Placement, Spot
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import destinations, devices, lookups, objects, retreats, shared_weights, users
from torchdevlint.fixes.proofs.failures import always_follows, is_under_handler, runs_when_called
from torchdevlint.linker import Project, names, values
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import layers, views

_RESHAPE = frozenset({"insert", "pop", "append", "extend", "add_module"})
_LONGEST_TRAIL = 3


class _Held(NamedTuple):
    """A model, in a function that keeps it."""

    site: Site  # the call that gives it
    made: ir.Instruction | None  # that call with its wrappers, unless it gives other things too
    holder: ir.Instruction
    uses: list[ir.Instruction]


def placement(meeting: Meeting, meetings: list[Meeting], *, is_proved: bool = True) -> Placement | None:
    """At the call that makes it, which is the constructor or a factory around that, or else before its first use."""
    built, origin = meeting.built, meeting.stray.device.origin
    if built is None or origin is None or (origin.is_presumed and built.name == "from_pretrained"):
        return None  # a quantized checkpoint places itself, and refuses `.to()`
    if any(each.is_guessed for each in meetings) or retreats.has_move_without_result(
        built, is_presumed=origin.is_presumed
    ):
        return None
    if (origin.is_presumed and retreats.may_split_itself(built)) or shared_weights.would_part(built):
        return None
    fatal = [each.site for each in meetings if _agree(each, meeting)]
    for held in _holders(built, is_presumed=origin.is_presumed):
        if objects.may_be_hooked(built) or any(_changes_or_exports(meeting, use) for use in held.uses):
            return None
        if (not is_proved or always_reaches(held.site, *fatal)) and (found := next(_placements(meeting, held), None)):
            return found
    return None


def meetings_by_model(facts: FileFacts) -> dict[ir.Instruction, list[Meeting]]:
    """By the call that builds the model whose weights are on the CPU."""
    found: dict[ir.Instruction, list[Meeting]] = {}
    for event in facts.all(Meeting):
        if event.built:
            found.setdefault(event.built.node, []).append(event)
    return found


def _agree(other: Meeting, meeting: Meeting) -> bool:
    """Both need the model on one device, and nothing catches their errors."""
    is_alike_too = other.wanted == meeting.wanted or is_alike(other.wanted, meeting.wanted)
    return is_alike_too and not any(is_under_handler(site.project, site.node) for site in other.site.chain())


def _holders(built: Site, *, is_presumed: bool) -> Iterator[_Held]:
    """Innermost first. A function that returns the model may leave the move to its caller."""
    is_returned, position = False, None
    for site in (each for each in built.chain() if type(each.node) is ir.Call):
        made = _end_of_chain(site.node)
        choice = made.parent
        targets = ir.targets_of(choice if type(choice) is ir.Choice else made)
        if position is not None:
            items = (item for each in targets for item in _items(each)[position : position + 1])
            targets = [item for item in items if type(item) is not ir.Spread]
        uses = _uses(site.project, targets[0]) if len(targets) == 1 else []
        # A trainer that builds the model has a `train` too, but no `to`.
        is_module = site == built or is_returned
        if is_presumed and site == built:
            is_module = _is_used_as_module(site.project, uses)
        results = [each for use in (made, *uses) for each in _returned_at(_end_of_chain(use))]
        is_moved = any(_moves(use) for use in uses)
        if is_module and uses and not is_moved and site.is_checked:
            yield _Held(site, made if position is None else None, targets[0], uses)
        is_returned = is_module and bool(results) and not _may_give_no_module(site.project, site.node.function)
        position = results[0] if is_returned else None


def _may_give_no_module(project: Project, factory: ir.Function | None) -> bool:
    """Another branch gives a function, or an object of a class without bases."""
    given = [each for result in (values.results(factory) if factory else ()) for each in lookups.held(result)]
    named = (one for each in given for one in names.definitions(project, each.func if type(each) is ir.Call else each))
    is_plain = any(type(each) is ir.Class and not each.bases for each in named)
    return is_plain or any(type(each) is ir.Lambda or ir.qualified(each) for each in given)


def _is_used_as_module(project: Project, uses: list[ir.Instruction]) -> bool:
    """Here, or by a function that is handed it or gets it back."""

    def onward(use: ir.Instruction) -> list[ir.Instruction]:
        takers = None if ir.targets_of(use) else users.next_uses(project, use)
        return [later for each in takers or () for later in ir.uses(each)]

    return any(ir.attribute_on(use) in layers.MODULE_SIGNS for use in closure(uses, onward))


def _moves(use: ir.Instruction) -> bool:
    call = ir.method_on(use)
    is_layout = call is not None and len(call.args) == 1 and "memory_format" in call.keywords
    return ir.attribute_on(use) in layers.MOVE_METHODS and not is_layout


def _items(node: ir.Instruction) -> list[ir.Instruction]:
    return node.elements if type(node) is ir.Collection and node.kind == "tuple" else []


def _returned_at(node: ir.Instruction) -> Iterator[int | None]:
    """Its position in a returned tuple, or None if it is the whole result."""
    parent = node.parent
    if type(parent) is ir.Return:
        yield None
    elif type(parent.parent) is ir.Return and node in _items(parent):
        yield _items(parent).index(node)


def _placements(meeting: Meeting, held: _Held) -> Iterator[Placement]:
    """Where branches build several models, one move after them serves all."""
    name = held.holder
    has_rivals = any(len(lookups.bindings(use)) > 1 for use in held.uses[:1])
    at_birth = destinations.chosen_at(meeting, held.site) if held.made else None
    birth = [Placement(held.site.at(held.made), at_birth, Spot.USE)] if held.made and at_birth is not None else []
    yield from () if has_rivals else birth
    blocks = {held.site.node.statement.parent}
    blocks |= {each for each in held.site.node.ancestors if each.function is held.site.node.function}
    for use in held.uses if ir.dotted(name) else ():
        statement = use.statement
        place = held.site.at(statement)
        is_own_line = statement.parent in blocks and place.opens_line and use.order > held.site.node.order
        if ir.dotted(use) == ir.dotted(name) and is_own_line and _is_module_on_every_path(use):
            if (device := destinations.chosen_at(meeting, place)) is not None:
                yield Placement(place, device, Spot.BEFORE, str(ir.dotted(name)))
    yield from birth


def _is_module_on_every_path(use: ir.Instruction) -> bool:
    """No other branch gives something that lacks `to`, or places its own model."""
    found = lookups.bindings(use)
    return len(found) <= 1 or all(
        type(each.value) is ir.Call and ir.method_of(each.value) not in layers.MOVE_METHODS for each in found
    )


def _end_of_chain(module: ir.Instruction) -> ir.Instruction:
    """`nn.Sequential(module).eval().half()`."""
    while (outer := ir.call_of(module)) and ir.callee(outer) == "torch.nn.Sequential":
        module = outer
    while (call := ir.method_on(module)) and ir.method_of(call) in layers.MODULE_RETURNS_SELF:
        module = call
    return module


def _uses(project: Project, holder: ir.Instruction) -> list[ir.Instruction]:
    if type(holder) is not ir.Name:
        return [each for each in ir.same_values(holder) if not each.stored] if ir.is_path(holder) else []

    def rebound(use: ir.Instruction) -> Iterator[ir.Instruction]:
        call = ir.call_of(use)
        return ir.uses(call) if call and _gives_back(project, call, use) else iter(())

    first = (use for read in ir.reads(holder.name, holder.binding) for use in ir.uses(read))
    return sorted(closure(first, rebound), key=lambda each: each.order)


def _gives_back(project: Project, call: ir.Call, given: ir.Instruction, depth: int = _LONGEST_TRAIL) -> bool:
    """As `model = restore(model, path)` does. A compiled model has the same weights."""
    if ir.callee(call) == "torch.compile":
        return True

    def is_given(node: ir.Instruction, function: ir.Function) -> bool:
        if parameter := ir.parameter(node):
            return ir.bound_arguments(function, call).get(parameter) is given
        sources = (each for each in lookups.held(node) if type(each) is ir.Call and each.done <= node.done)
        return len(lookups.held(node)) == 1 and any(
            _gives_back(project, each, part, depth - 1) and is_given(part, function)
            for each in sources
            for part in each.positional[:1]
        )

    functions = users.callees(project, call) if depth else []
    results = [[is_given(result, each) for result in lookups.returned_by(each)] for each in functions]
    return bool(results) and all(each and all(each) for each in results)


def _changes_or_exports(meeting: Meeting, use: ir.Instruction) -> bool:
    """It gains or loses a layer, or hands out its weights in a run that may end before the meeting."""
    if ir.attribute_on(use) in _RESHAPE or (use.parent.stored and type(use.parent) is ir.Subscript):
        return True
    method = ir.method_on(use)
    calls = [each for each in (ir.call_of(use), method, method and ir.call_of(method)) if each]
    helpers = [each for call in calls for each in values.callees(meeting.site.project, call)]
    if shared_weights.is_tied(use) or any(map(_reads_weights_on_host, helpers)):
        return True
    if any(map(retreats.replaces_parts, helpers)) or "vector_to_parameters" in map(ir.name_of, calls):
        return True
    state = ir.method_on(use) if ir.attribute_on(use) == "state_dict" else None
    if state and ir.callee(ir.call_of(state)) == "copy.deepcopy":
        state = ir.call_of(state)
    later = (site for site in meeting.site.chain() if site.is_checked and site.node.function is use.function)
    return state is not None and not ir.targets_of(state) and any(use.order < site.node.order for site in later)


def _reads_weights_on_host(helper: ir.Routine) -> bool:
    usage = helper.usage
    return usage.calls_any(views.STATE_METHODS) and usage.calls_any(("numpy",)) and not usage.calls_any(("cpu",))


def always_reaches(made: Site, *failures: Site) -> bool:
    """In its own function or, if only one call leads there, after that call."""
    places, function, caller = [], made.node.function, made.activation.call
    for way in (list(failure.chain()) for failure in failures):
        own = next((each for each in way if each.activation.function is made.activation.function), None)
        inner = way[: way.index(own)] if own else []
        if own and all(runs_when_called(each.node.function) for each in inner):
            places += [own.node] if all(devices.always_runs(each) for each in inner if each.is_checked) else []
    if always_follows(made.project, made.node, *(each for each in places if each.file is made.file)):
        return True
    is_only_call = function and caller and users.all_calls(made.project, function) == [caller.node]
    return bool(is_only_call and caller and caller.node.function is not function and always_reaches(caller, *failures))
