"""Where a model that was never moved can be moved."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.domain.devices import Kind, is_alike
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.placements import Placement, Spot
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import destinations, devices, lookups, objects, retreats, users
from torchdevlint.fixes.proofs.failures import always_follows, is_under_handler
from torchdevlint.linker import Project, names, values
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import layers, operators

_GIVE_WEIGHTS = ("state_dict", "parameters", "named_parameters", "modules", "named_modules", "buffers")
_TAKE_WEIGHTS = (
    "save",
    "load_state_dict",
    "numel",
    "nelement",
    "clip_grad_norm_",
    "clip_grad_norm",
    *layers.OPTIMIZERS,
)
_NEVER_RUN_IT = ("builtins.print", "builtins.str", "builtins.isinstance", "builtins.hasattr", "torch.save")
_RESHAPE = frozenset({"insert", "pop", "append", "extend", "add_module"})
# These work wherever the model is.
_INDIFFERENT = layers.MODULE_SIGNS | {"zero_grad", "requires_grad_", "training", "modules", "named_modules"}
_LONGEST_TRAIL = 3
_MOST_CALLS = 200


class _Held(NamedTuple):
    """A model, in a function that keeps it."""

    site: Site  # the call that gives it
    made: ir.Instruction | None  # that call with its wrappers, unless it gives other things too
    holder: ir.Instruction
    uses: list[ir.Instruction]
    is_returned: bool


def placement(meeting: Meeting, meetings: list[Meeting]) -> Placement | None:
    """At the call that makes it, which is the constructor or a factory around that, or else before its first use."""
    built, origin = meeting.built, meeting.stray.device.origin
    if built is None or origin is None or (origin.is_presumed and built.name == "from_pretrained"):
        return None  # a quantized checkpoint places itself, and refuses `.to()`
    if any(each.is_guessed for each in meetings) or retreats.has_move_without_result(
        built, is_presumed=origin.is_presumed
    ):
        return None
    if origin.is_presumed and retreats.may_split_itself(built):
        return None
    fatal = [each.site for each in meetings if _agree(each, meeting)]
    for held in _holders(built, is_presumed=origin.is_presumed):
        if objects.may_be_hooked(built) or any(_changes_or_exports(meeting, use) for use in held.uses):
            return None
        is_fatal = always_reaches(held.site, *fatal)
        is_alone = {each.node for each in fatal} == {each.site.node for each in meetings} and not held.is_returned
        is_alone &= meeting.wanted.kind is not Kind.GPU  # a run that never calls it may have no GPU
        if is_fatal or (is_alone and _is_only_run_there(held, fatal)):
            if found := next(_placements(meeting, held), None):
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
            yield _Held(site, made if position is None else None, targets[0], uses, bool(results))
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
    helpers = values.callees(meeting.site.project, call) if (call := ir.call_of(use)) else []
    if any(map(retreats.replaces_parts, helpers)):
        return True
    state = ir.method_on(use) if ir.attribute_on(use) == "state_dict" else None
    if state and ir.callee(ir.call_of(state)) == "copy.deepcopy":
        state = ir.call_of(state)
    later = (site for site in meeting.site.chain() if site.is_checked and site.node.function is use.function)
    return state is not None and not ir.targets_of(state) and any(use.order < site.node.order for site in later)


def always_reaches(made: Site, *failures: Site) -> bool:
    places = []
    for way in ([site for site in failure.chain() if site.is_checked] for failure in failures):
        own = next((each for each in way if each.activation.function is made.activation.function), None)
        places += [own.node] if own and all(map(devices.always_runs, way[: way.index(own)])) else []
    return always_follows(made.project, made.node, *places)


def _is_only_run_there(held: _Held, failures: list[Site]) -> bool:
    """Each call of it is on the way to a meeting that fails, and the analysis has followed whoever is handed it."""
    project, made, holder = held.site.project, held.site.node, held.holder
    if made.function is None and not ir.is_under_main_guard(made) and users.is_imported(project, made.file):
        return False
    failing = {site.node for each in failures for site in each.chain()}
    named = project.attributes(holder.name, made.file) if type(holder) is ir.Attribute else []
    family = names.subclasses(project, cls) if (cls := ir.owner_of(holder)) else []
    others = [each for each in named if not each.stored and ir.class_of_self(each.value) in (None, *family[1:])]
    if any(names.is_handed_around(project, each.function) for each in failing if each.function):
        return False
    for taker in filter(None, map(ir.call_of, (*held.uses, *others))):
        if taker not in failing and ir.callee(taker) not in _NEVER_RUN_IT and not values.callees(project, taker):
            return False
        inside = list(
            islice(closure([taker], lambda each: lookups.calls_in(*values.callees(project, each))), _MOST_CALLS)
        )
        # The analysis reports no meeting whose error is expected, and does not follow every call.
        if any(is_under_handler(project, each) and not ir.callee(each) for each in inside):
            return False
        if taker not in failing and any(ir.parameter(each.func) or _hands_out_weights(each) for each in inside):
            return False
    calls = [call for use in (*held.uses, *filter(lookups.is_called, others)) if (call := _call_on(use))]
    if any(map(_hands_out_weights, calls)) or any(map(_reads_saved_weights, lookups.near(held.site, "load"))):
        return False
    fatal = [call for call in calls if not failing.isdisjoint((call, *call.ancestors))]
    return all(
        any(ir.runs_with(call, each) for each in fatal) or not _runs_layer(held.site.at(call), set()) for call in calls
    )


def _hands_out_weights(call: ir.Call) -> bool:
    """To other code than that which trains, counts, saves or restores them."""
    around = (call.function or call.statement).usage
    return ir.method_of(call) in _GIVE_WEIGHTS and not around.calls_any(_TAKE_WEIGHTS)


@ir.remembered
def _reads_saved_weights(file: ir.File) -> bool:
    """On the device that they were saved from, and for more than to restore them."""
    loads = (each.node for each in file.usage.calls if ir.callee(each.node) == "torch.load")
    unmapped = (each for each in loads if not each.args[1:] or ir.is_const(each.keywords.get("map_location"), None))
    return any((each.function or file.body).usage.mentions(("numpy",)) for each in unmapped)


def _call_on(use: ir.Instruction) -> ir.Call | None:
    """The call of the model, of a part of it, or of a method of either."""
    while isinstance(parent := use.parent, ir.Attribute | ir.Subscript):
        use = parent
    return parent if type(parent) is ir.Call else None


def _runs_layer(call: Site, seen: set[str]) -> bool:
    """False for a method of the project that only calls others like it, and the methods of tensors."""
    name = ir.method_of(call.node)
    if name in _INDIFFERENT or name in seen:
        return False
    seen.add(name)
    bodies = [each.body for each in lookups.functions(call, name)]
    inner = (each for each in lookups.calls_in(*bodies) if ir.dotted(ir.root_of(each.func)) in ("self", "super"))
    return not bodies or any(
        operators.signature(f"Tensor.{ir.method_of(each)}") is None and _runs_layer(call.at(each), seen)
        for each in inner
    )
