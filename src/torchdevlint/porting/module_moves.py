"""A module's move gives its weights new memory, which nothing else shares. On the CPU it does not."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import chooser, copies, holders, onward, origins, shapes, sides
from torchdevlint.porting.holders import Beyond, Holder
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.sides import Side
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import views
from torchdevlint.source import syntax

_OF_THE_FORM = ("shape", "size", "dtype", "device", "dim", "numel")


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if (move := sides.move_in(scan, node)) and shapes.is_module(scan, node) and _has_snapshot(scan, node, move.source):
        problem = "leaves the weights that were taken earlier as they are on CUDA, but not on the CPU"
        return scan.obstacle(node, problem, "take them with `copy.deepcopy`", needs_cuda=False)
    if type(node) is cst.Call and _restores_from_host(scan, node):
        problem = "copies a state from the host on CUDA, but on the CPU goes on to change it"
        return scan.obstacle(node, problem, "give it a `copy.deepcopy`", needs_cuda=False)
    source = _made_a_weight(scan, node)
    if source and scan.survey.habits.needs_cuda and _is_shared(scan, source):
        problem = "shares its memory with a weight until a move, which on the CPU is for good"
        return scan.obstacle(source, problem, "give the weight a `.clone()`", needs_cuda=False)
    return None


def _has_snapshot(scan: Scan, move: cst.CSTNode, module: cst.CSTNode) -> bool:
    flow = scan.flow
    for read in holders.readers(flow, module):
        if flow.scopes[read].runner is not flow.scopes[move].runner or flow.start(read) >= flow.start(move):
            continue
        while (call := flow.method_on(read)) and sides.move_in(scan, call):
            read = call
        taken = Holder(call, (None,)) if call and syntax.method_of(call) == "state_dict" else None
        if flow.attribute_on(read) in views.STATE and flow.attribute_on(flow.parents[read]) in ("data", "detach"):
            taken = Holder(flow.method_on(flow.parents[read]) or flow.parents[flow.parents[read]])
        if taken and (trail := onward.trail_of(scan, [taken])).ends:
            if trail.ends != {Beyond.VARIABLE} or any(flow.start(each) > flow.start(move) for each, _ in trail.holders):
                return True
    return False


def _loads_optimizer(scan: Scan, call: cst.Call) -> bool:
    if syntax.method_of(call) != "load_state_dict" or not call.args:
        return False
    receiver = syntax.receiver_of(call)
    made = map(scan.callee, objects.constructors(scan.flow, receiver))
    return "optim" in syntax.last_name(receiver).lower() or any(each.startswith("torch.optim.") for each in made)


def _restores_from_host(scan: Scan, call: cst.Call) -> bool:
    """An optimizer moves the state that it is given, where a module copies it into its own."""
    if not _loads_optimizer(scan, call):
        return False
    state = call.args[0].value
    loads = (scan.flow.call_of(each) for each in onward.trail_of(scan, origins.trail_of(scan, state).holders).nodes)
    is_loaded_twice = any(each and each is not call and _loads_optimizer(scan, each) for each in loads)
    if scan.survey.habits.needs_cuda and (
        _is_taken_again(scan, state) or (is_loaded_twice and Side.HOST in sides.sides_of(scan, state))
    ):
        return True
    entries = (Holder(state, (None,) * depth) for depth in range(4))
    found = holders.follow(entries, lambda each: origins.steps(scan, *each)).holders
    return any(
        scan.calls_helper(each, chooser.UNSHARED) or getattr(sides.move_in(scan, each), "side", None) is Side.HOST
        for each in (syntax.receiver_under(node, ["clone"]) for node, _ in found)
    )


def _made_a_weight(scan: Scan, node: cst.CSTNode) -> cst.CSTNode | None:
    if type(node) is cst.Attribute and node.attr.value == "data" and node in scan.flow.stored:
        return None if onward.is_own(node) else scan.flow.assigned_to(node)
    if type(node) is not cst.Call:
        return None
    if (
        syntax.method_of(node) == "register_buffer"
        and shapes.text_of(shapes.argument(node, 0)) in scan.survey.habits.changed
    ):
        return shapes.argument(node, 1)
    if syntax.method_of(node) == "register_buffer" and (given := shapes.argument(node, 1)):
        others = onward.trail_of(scan, origins.trail_of(scan, given).holders).holders
        later = (each for each in others if scan.flow.scopes[each.node] is not scan.flow.scopes[node])
        return given if any(copies.changes(scan, each) for each in later if not scan.flow.call_of(each.node)) else None
    is_assigned = syntax.method_of(node) == "load_state_dict" and "assign" in syntax.keywords(node)
    if is_assigned or scan.flow.name_of(node) == "vector_to_parameters":
        return shapes.argument(node, 0)
    is_trained = scan.callee(node) == "torch.nn.Embedding.from_pretrained" and "freeze" in syntax.keywords(node)
    is_trained |= scan.callee(node) == "torch.nn.Parameter" and "requires_grad" not in syntax.keywords(node)
    return shapes.argument(node, 0) if is_trained else None


def _is_shared(scan: Scan, source: cst.CSTNode) -> bool:
    """Whether a tensor of the host is used again, after it has become a weight."""
    flow, trail = scan.flow, origins.trail_of(scan, source)
    if any(sides.move_in(scan, each) for each in trail.nodes):
        return False
    later = (each for each in scan.nodes if sides.move_in(scan, each) and shapes.is_module(scan, each))
    if Beyond.STATE in trail.ends:  # another module's
        return any(flow.scopes[each] is flow.scopes[source] and flow.start(each) > flow.start(source) for each in later)
    if Beyond.OTHER_CODE in trail.ends and flow.name_of(flow.call_of(source) or source) == "from_pretrained":
        return True  # its callers keep the table
    names = [each for each in trail.nodes if type(each) is cst.Name]
    is_used_again = any(
        flow.start(read) > flow.start(name) and flow.attribute_on(read) not in _OF_THE_FORM
        for name in names
        for read in flow.other_reads(name)
    )
    is_used_again = is_used_again or _is_taken_again(scan, source)
    return is_used_again and sides.sides_of(scan, source) <= {Side.HOST} and any(later)


def _is_taken_again(scan: Scan, value: cst.CSTNode) -> bool:
    """Whether the next pass of a loop, or the next call, takes the same memory of the host."""
    return any(
        holders.is_read_again(scan.flow, each) and Side.HOST in sides.sides_of(scan, each, keys)
        for each, _ in origins.trail_of(scan, value).holders
        for keys in ((), (None,))
    )
