"""Fixes of a tensor's move: assigning its result, and folding it into the factory."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.devices import Cause, Kind, host_origins
from torchdevlint.domain.events import Meeting
from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Move
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.failures import always_follows, may_be_caught
from torchdevlint.fixes.proofs import devices, flags, objects, partners, retreats, tensors
from torchdevlint.semantics import guarantees, layers, operators
from torchdevlint.source import syntax

_LEAF_SIGNS = frozenset({"grad", "requires_grad", "requires_grad_", "retain_grad", "is_leaf", "register_hook"})


def would_lose_the_copy(move: Move) -> bool:
    """The receiver is a loop's variable that nothing reads afterwards, so its container would keep the original."""
    flow, name = flow_of(move.site.fragment), move.receiver.node
    if type(name) is not cst.Name or not any(type(each.holder) is cst.For for each in flow.definitions(name)):
        return False
    later = (read for read in flow.other_reads(name) if flow.start(read) > flow.start(name))
    return next(later, None) is None


def is_made_up_for(move: Move) -> bool:
    """The variable's next use moves it, and keeps that copy in its place."""
    flow, name = flow_of(move.site.fragment), move.receiver.node
    reads = flow.other_reads(name) if type(name) is cst.Name and move.only_device else ()
    later = next((read for read in reads if flow.start(read) > flow.spans[move.site.node][1]), None)
    call = flow.method_on(later) if later else None
    if call is None or list(map(syntax.dotted, flow.targets_of(call))) != [syntax.dotted(name)]:
        return False
    is_move = syntax.method_of(call) == "type_as" or _goes_to(flow, call, move)
    return is_move and flow.runs_with(move.site.node, call)


def entry_of(move: Move) -> tuple[cst.CSTNode, str] | None:
    """`batch`, and `batch[key]`, for a statement that moves `value` in `for key, value in batch.items()`."""
    flow, name = flow_of(move.site.fragment), move.receiver.node
    loops = [each.holder for each in flow.definitions(name)] if type(name) is cst.Name else []
    if len(loops) != 1 or type(loop := loops[0]) is not cst.For or type(flow.parents[move.site.node]) is not cst.Expr:
        return None
    holder, pair = syntax.receiver_of(loop.iter), list(syntax.target_names(loop.target))
    if syntax.method_of(loop.iter) != "items" or not syntax.dotted(holder) or pair[1:] != [syntax.dotted(name)]:
        return None
    is_own_key = [each.holder for each in flow.definitions_at(pair[0], name)] == loops
    return (holder, f"{syntax.dotted(holder)}[{pair[0]}]") if is_own_key else None


def runs_of(facts: FileFacts) -> dict[cst.CSTNode, list[Move]]:
    """Each discarded move, as its function's own analysis and that of each caller saw it."""
    runs: dict[cst.CSTNode, list[Move]] = {}
    for event in facts.events:
        if type(event) is Move and event.discarded:
            runs.setdefault(event.site.node, []).append(event)
    return runs


def _with_a_model_on_the_cpu(facts: FileFacts) -> set[object]:
    """The devices, by where they are named, whose tensors reach a layer that was left on the CPU."""
    meetings = (event for event in facts.events if type(event) is Meeting and event.built)
    return {each.wanted for each in meetings}


def is_needed_on_cpu(move: Move, facts: FileFacts) -> bool:
    """The program may work only because the move is lost: its model stays on the CPU too."""
    runs = facts.derive(runs_of)[move.site.node]
    origins = (origin for run in runs if not run.original_fails for origin in host_origins(run.source))
    is_met = any(origin.met_on_host for origin in origins)
    return is_met or any(run.target in facts.derive(_with_a_model_on_the_cpu) for run in runs)


def assigning_is_safe(move: Move, facts: FileFacts) -> bool:
    """The unmoved tensor always goes on to meet an operand on the very device that the move names.

    In a run that worked it was therefore on that device, and the move gave back the same tensor. It must be no leaf,
    whose gradient the copy would not get.
    """
    if not move.site.is_checked or move.target.kind is Kind.HOST:
        return False
    flow, node = flow_of(move.site.fragment), move.receiver.node
    if any(flow.attribute_on(read) in _LEAF_SIGNS for read in flow.same_values(node)):
        return False
    is_numbered = syntax.method_of(move.site.node) == "cuda"
    if move.device_argument and not is_numbered and not devices.is_device(flow, move.device_argument.node):
        return False
    if objects.has_hooks(flow) or _has_callable_that_moves(flow) or facts.derive(retreats.may_leave_device):
        return False
    if (entry_of(move) or type(node) is cst.Subscript) and facts.derive(_has_read_only_mapping):
        return False
    runs = facts.derive(runs_of)[move.site.node]
    if any(_always_fails(flow, run, need) for run in runs for need in run.needed_at):
        return True
    return not any(run.original_serves for run in runs) and _meets_placed(flow, move)


def _has_callable_that_moves(flow: Flow) -> bool:
    """It passes for a model, but may take its input anywhere."""
    movers = {flow.owner(each) for name in guarantees.MOVES for each in flow.functions(name)}
    owners = filter(None, map(flow.owner, flow.functions("__call__")))
    return any(each in movers or any(flow.name_of(base.value) != "object" for base in each.bases) for each in owners)


def _has_read_only_mapping(facts: FileFacts) -> bool:
    """Even on the CPU, a store into one would raise."""
    for flow in map(flow_of, facts.modules):
        readable = {flow.owner(each) for each in flow.functions("__getitem__")} - {None}
        for cls in readable - {flow.owner(each) for each in flow.functions("__setitem__")}:
            is_mapping = any(flow.name_of(base.value) == "Mapping" for base in getattr(cls, "bases", ()))
            if is_mapping or any(flow.owner(each) is cls for each in flow.functions("items")):
                return True
    return any(file.index.uses(("MappingProxyType", "frozendict")) for file in facts.modules)


def _always_fails(flow: Flow, move: Move, meeting: Site) -> bool:
    for site in meeting.chain():
        if may_be_caught(flow_of(site.fragment), site.node):
            return False
        if site.activation is move.site.activation:
            return flow.start(move.site.node) < flow.start(site.node) and always_follows(
                flow, move.site.node, site.node
            )
        if not devices.always_runs(site):
            return False
    return False


def _meets_placed(flow: Flow, move: Move) -> bool:
    node, entry = move.receiver.node, entry_of(move)
    reads = flow.same_values(node)
    if entry or (type(node) is cst.Subscript and type(syntax.key_of(node)) is cst.Name):  # a loop moves each entry
        wholes = flow.same_values(entry[0] if entry else cst.ensure_type(node, cst.Subscript).value)
        reads = [flow.parents[each] if type(flow.parents[each]) is cst.Subscript else each for each in wholes]
    origins = (move.source.unmoved, *host_origins(move.source))
    is_batch = any(origin and origin.cause is Cause.LOADER for origin in origins)
    has_dims = is_batch or tensors.tensors_in(flow, in_arithmetic=True).sure(node) is tensors.Sure.BATCH
    later = [read for read in reads if flow.start(read) > flow.spans[move.site.node][1]]
    # Even a 0-dim tensor can go where its only partner is.
    has_dims |= type(node) is cst.Name and len(later) == 1 and type(flow.parents[later[0]]) is cst.BinaryOperation
    return partners.meets(flow, move.site.node, later, lambda each: _is_placed(flow, move, each), has_dims=has_dims)


def _is_placed(flow: Flow, move: Move, node: cst.CSTNode) -> bool | None:
    """On the device of this move, by a move that was not lost."""
    wanted = move.device_argument.node if move.device_argument else None
    if type(wanted) is cst.Attribute and wanted.attr.value == "device" and not flow.class_of_self(wanted.value):
        if node in flow.same_values(wanted.value):
            return True
    if wanted is None and move.source.kind is Kind.HOST:
        tests = (each for each in flags.tests_around(flow, move.site.node) if type(each) is cst.Attribute)
        if any(each.attr.value == "is_cuda" and node in flow.same_values(each.value) for each in tests):
            return True
    if type(node) is cst.Call and (syntax.method_of(node) in guarantees.MOVES or "device" in syntax.keywords(node)):
        return _goes_to(flow, node, move)
    if type(flow.parents[node]) is cst.Call or flow.method_on(node):
        # What is called is a module, which moves in place.
        calls = (call for each in flow.same_values(node) if (call := flow.method_on(each)))
        moves = [call for call in calls if syntax.method_of(call) in guarantees.MOVES]
        is_called = any(type(flow.parents[each]) is cst.Call for each in flow.same_values(node))
        if moves and (is_called or flow.attribute_on(node) == "generate"):
            is_done = any(flow.runs_with(move.site.node, call) or _is_set_up(flow, call, node) for call in moves)
            return is_done and all(_goes_to(flow, call, move) for call in moves)
    elif type(node) is cst.Name and flow.call_of(node) and flow.function(node) is not flow.function(move.site.node):
        # A caller moves its module in place, and hands it on.
        calls = (call for each in flow.same_values(node) if (call := flow.method_on(each)))
        if moves := [call for call in calls if syntax.method_of(call) in guarantees.MOVES]:
            is_module = any(flow.attribute_on(each) in layers.MODULE_SIGNS for each in flow.same_values(node))
            is_done = any(flow.start(call) < flow.start(node) and flow.runs_with(node, call) for call in moves)
            return is_module and is_done and all(_goes_to(flow, call, move) for call in moves)
    return None


def _is_set_up(flow: Flow, call: cst.Call, use: cst.CSTNode) -> bool:
    """The constructor, or the top level of the file, always makes this call."""
    function = flow.function(call)
    if function is flow.function(use):
        return False
    is_first = function is None or function.name.value == "__init__"
    return is_first and flow.parents[flow.statement(call)] is (function.body if function else flow.root)


def _goes_to(flow: Flow, call: cst.Call, move: Move) -> bool:
    method = syntax.method_of(call)
    given = syntax.keywords(call).get("device") or next(iter(syntax.positional(call)), None)
    if move.device_argument is None or given is None:
        return move.device_argument is None and given is None and method == syntax.method_of(move.site.node)
    wanted = move.device_argument.node
    if syntax.shape_of(given) == syntax.shape_of(wanted):
        root, other = syntax.root_of(given), syntax.root_of(wanted)
        if type(root) is not cst.Name or type(other) is not cst.Name:
            return True
        if (parameter := flow.parameter(other)) and (passed := partners.given_for(flow, parameter)):
            if all(type(each) is cst.Name and flow.definitions(each) == flow.definitions(root) for each in passed):
                return True
        return flow.definitions(root) == flow.definitions(other) or flow.class_of_self(root) is not None
    # `self.device = device`, in the constructor that moves the model.
    return any(each in flow.same_values(given) for each in objects.attribute_values(flow, wanted))


def folding_is_safe(move: Move) -> bool:
    """The factory gives the same values on any device, and the move's argument is surely a device."""
    flow = flow_of(move.site.fragment)
    is_exact = flow.callee(move.receiver.node).removeprefix("torch.") in operators.EXACT_FACTORIES
    is_exact &= not may_be_caught(flow, move.site.node)
    return is_exact and (move.device_argument is None or devices.is_device(flow, move.device_argument.node))


def can_fold(move: Move) -> bool:
    """A leaf that is made on the device gets its gradient there, where the moved copy got none."""
    factory = move.receiver.node
    if type(factory) is not cst.Call or not flow_of(move.site.fragment).callee(factory):
        return False
    return devices.takes_any_device(factory) and "requires_grad" not in syntax.keywords(factory)


def waiting_is_safe(copy: Move, flag: Site) -> bool:
    """A tensor's own `to` waits unless it is told not to."""
    is_tensor = copy.site.is_checked and tensors.tensors_in(flow_of(copy.site.fragment)).sure(copy.receiver.node)
    return bool(is_tensor) and syntax.dotted(flag.node) == "True"
