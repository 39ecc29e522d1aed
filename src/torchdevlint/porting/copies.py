"""Moves whose copy matters.

Between the host and a GPU a move copies. With only a CPU it gives the very tensor, so a change in place on one side
reaches the other. Such a move is wrapped in a helper that copies there, and does nothing on a GPU.
"""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import Surround
from torchdevlint.porting import chooser, conversions, guards, holders, moves, onward, origins, readings, shapes, sides
from torchdevlint.porting.holders import Beyond, Holder, Trail
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.sides import Move, Side
from torchdevlint.fixes.proofs import objects
from torchdevlint.semantics import guarantees, operators, views
from torchdevlint.source import syntax

_PROBLEM = "copies on CUDA but not on the CPU, and one side is changed in place"
_COLLECTIONS = (cst.List, cst.ListComp, cst.Dict, cst.DictComp)


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if syntax.is_path(node) and _is_mapped(scan, node):
        problem = "copies on CUDA but not on the CPU, and cannot be followed"
        return scan.obstacle(node, problem, "call it directly", needs_cuda=False)
    move = sides.move_in(scan, node)
    if move is None or scan.calls_helper(scan.flow.call_of(node), chooser.UNSHARED):
        return None
    if type(node) is cst.Call and moves.as_map_location(scan, node):
        return None
    if shapes.is_module(scan, node):
        return None
    source, result = origins.trail_of(scan, move.source), onward.trail_of(scan, [Holder(node)])
    if place := _shared(scan, node, move, source, result):
        return place
    is_converted = conversions.changes_kind(scan, node, source)
    if conversions.closes_gaps(source):
        is_converted |= conversions.needs_dense(scan, result)
        is_written = any(changes(scan, each) for each in result.holders)
        if not is_converted and (is_written or not readings.only_reads(scan, result)):
            return _copy(scan, node, move, matters=False, is_changed=False)
    return _copy(scan, node, move, matters=True, is_changed=False) if is_converted else None


def _is_mapped(scan: Scan, mover: cst.CSTNode) -> bool:
    """`map(torch.Tensor.cpu, batch)`, which has no place for a copy."""
    if (call := scan.flow.call_of(mover)) is None:
        return False
    if syntax.dotted(mover) == scan.helper(chooser.MOVE):
        return any(changes(scan, each) for each in onward.trail_of(scan, [Holder(call, (None,))]).holders)
    is_bound = scan.callee(call) == "builtins.map" and syntax.last_name(mover) == "to"
    return is_bound or scan.qualified(mover) == "torch.Tensor.cpu"


def _shared(scan: Scan, node: cst.CSTNode, move: Move, source: Trail, result: Trail) -> Place | None:
    is_changed = Beyond.STATE in result.ends or any(changes(scan, each) for each in result.holders)
    is_doubtful = not readings.only_reads(scan, result)
    if not (is_changed or is_doubtful or result.ends):
        return None
    is_live = Beyond.STATE in source.ends or any(map(_is_trained, source.nodes))
    others = _still_held(scan, node, source)
    if not (is_live or others or source.ends or (is_changed and not _is_fresh(scan, source))):
        return None
    matters = is_changed or is_live or any(changes(scan, each, but=node) for each in others)
    function = scan.flow.scopes[node].runner
    outlives = Beyond.OTHER_CODE in source.ends and any(
        scan.flow.scopes[each.node].runner is not function for each in result.holders if each.keys
    )
    is_shared = is_doubtful or outlives or Beyond.OTHER_CODE in result.ends
    is_from_variable = any(type(each) is cst.Name and each.value != "self" for each in source.nodes)
    if matters and _is_put_back(scan, node, move) and not (is_changed and is_from_variable and others):
        return _copy(scan, node, move, matters=False, is_changed=False)
    return _copy(scan, node, move, matters, is_changed) if matters or is_shared else None


def _copy(scan: Scan, node: cst.CSTNode, move: Move, matters: bool, is_changed: bool) -> Place | None:
    """Where the copy is not seen to matter, other files still hold both sides."""
    found = sides.sides_of(scan, move.source)
    wanted = {move.side} if move.side else sides.sides_of(scan, move.leader or node) - {Side.UNSEEN} or {Side.GPU}
    is_unseen = Side.UNSEEN in found and move.side is not Side.HOST
    is_there = found == wanted != {Side.UNSEEN} and len(found) == 1
    may_change_gpu = wanted == {Side.GPU} and len(scan.survey.habits.gpus) > 1
    if (is_there and not may_change_gpu) or (is_unseen and move.leader and not is_changed):
        return None  # it moves nothing on CUDA either
    may_stay = bool(found & wanted) or move.side is Side.UNSEEN
    if (may_stay and (is_changed or move.side is not Side.HOST)) or (is_changed and is_unseen):
        advice = "it may be on that device already, so call `.clone()` if a copy is meant"
        return scan.obstacle(node, _PROBLEM, advice, needs_cuda=False) if matters else None
    # What runs on the CPU today must keep its results, and a guard keeps the CPU from any edit.
    if not scan.survey.habits.needs_cuda or guards.is_guarded(scan, node):
        advice = "call `.clone()` on every machine"
        return scan.obstacle(node, _PROBLEM, advice, needs_cuda=False) if matters else None
    function = scan.flow.function(node)
    name = function.name.value if function else ""
    if not matters and (name in scan.survey.scripted or name in scan.survey.habits.uploaders):
        return None  # an uploader is judged where it is called
    change = Surround(scan.site(node), f"{scan.helper(chooser.UNSHARED)}(", ")", inside=True)
    return scan.rewrite(node, change, needs_cuda=False)


def _is_put_back(scan: Scan, node: cst.CSTNode, move: Move) -> bool:
    """`self.x = self.x.cuda()`, after which the two sides cannot be told apart by their names."""
    members = (each for each in scan.flow.targets_of(node) if type(each) is not cst.Name)
    return syntax.shape_of(move.source) in map(syntax.shape_of, members)


def _is_trained(node: cst.CSTNode) -> bool:
    """A leaf of autograd, whose copy is none."""
    if type(node) is not cst.Call:
        return False
    asks = syntax.dotted(syntax.keywords(node).get("requires_grad")) == "True"
    return asks or syntax.last_name(node) in ("Parameter", "requires_grad_")


def _still_held(scan: Scan, move: cst.CSTNode, source: Trail) -> list[Holder]:
    """The places that may reach the source after the move."""
    flow = scan.flow
    runner = flow.scopes[move].runner
    loops = [each for each in flow.ancestors(move) if isinstance(each, cst.For | cst.While)]
    named = [each for each in source.holders if isinstance(each.node, cst.Name | cst.Attribute)]
    made = [each.node for each in source.holders if type(each.node) is cst.Call and not each.keys]
    # A loop comes back to the same source, unless each pass makes it anew.
    again = [loop for loop in loops if not all(flow.holds(loop, flow.start(each)) for each in made)]
    trail = onward.trail_of(scan, source.holders if named else (), without=move)
    is_batch = any(_is_loader(scan, each) for each in source.holders)
    return [
        each
        for each in trail.holders
        if isinstance(each.node, cst.Name | cst.Attribute)
        and not _is_loader(scan, each)
        and (
            flow.scopes[each.node].runner is not runner
            or flow.start(each.node) > flow.spans[move][1]
            or type(each.node) is cst.Attribute
            or any(flow.holds(loop, flow.start(each.node)) for loop in again)
            or (each in named and not is_batch and holders.is_read_again(flow, each.node))
        )
    ] + [each for each in trail.holders if _is_view_changed_later(scan, each, move, again)]


def _is_view_changed_later(scan: Scan, holder: Holder, move: cst.CSTNode, loops: list[cst.For | cst.While]) -> bool:
    flow, node = scan.flow, holder.node
    if node is move or isinstance(node, cst.Name | cst.Attribute) or not changes(scan, holder):
        return False
    is_elsewhere = flow.scopes[node].runner is not flow.scopes[move].runner
    position = flow.start(node)
    return is_elsewhere or position > flow.spans[move][1] or any(flow.holds(loop, position) for loop in loops)


def changes(scan: Scan, holder: Holder, but: cst.CSTNode | None = None) -> bool:
    """Whether the code around this expression changes the tensor in place, or tells it from a copy."""
    flow, node = scan.flow, holder.node
    parent = flow.parents[node]
    if (call := flow.call_of(node)) and _changes_argument(scan, call, holder):
        return True
    values = flow.values(node) if type(node) is cst.Name else objects.attribute_values(flow, node)
    if holder.keys or (values and all(isinstance(each, _COLLECTIONS) for each in values)):
        return False
    if type(parent) is cst.Subscript and parent in flow.stored:
        is_put_back = but is not None and flow.statement(parent) is flow.statement(but)
        return not is_put_back and not isinstance(holders.key_in(parent), str)
    if type(parent) is cst.Attribute:
        name = parent.attr.value
        if flow.method_on(node):
            is_sorted = name == "sort" and type(flow.parents[flow.parents[parent]]) is cst.Expr
            return views.changes_receiver(name) or is_sorted or name == "data_ptr"
        return parent in flow.stored and name in ("data", "grad", "requires_grad")
    return type(parent) is cst.AugAssign and parent.target is node


def _changes_argument(scan: Scan, call: cst.Call, holder: Holder) -> bool:
    flow, callee, name, keywords = scan.flow, scan.callee(call), scan.flow.name_of(call), syntax.keywords(call)
    is_first = call.args[0].value is holder.node
    if callee.startswith("torch.optim.") or name in views.MAKE_STATE or keywords.get("out") is holder.node:
        return True
    if scan.is_helper_call(call) or (holders.own_functions(flow, call) and name != "forward"):
        return False
    if (
        any(syntax.dotted(keywords[each]) not in ("False", "None") for each in views.WRITE_OPTIONS & keywords.keys())
        or (is_first and syntax.dotted(keywords.get("copy")) == "False" and name == "nan_to_num")
        or (callee in views.UPDATE_STATISTICS and holder.node in syntax.positional(call)[1:3])
        or (is_first and _is_in_place(call))
    ):
        return True
    if callee.startswith(("torch.", "numpy.", "builtins.", "random.")) or name in ("shuffle", "readinto", "recv_into"):
        return is_first and views.changes_first_argument(name)
    changers = scan.survey.habits.changers
    if name in changers or name in scan.survey.functions:
        return name in changers
    made = objects.constructors(flow, call.func)
    return any(
        _is_in_place(_first_layer(scan, each)) or flow.name_of(each) in scan.survey.habits.changing_models
        for each in made
    )


def _is_loader(scan: Scan, holder: Holder) -> bool:
    return "loader" in scan.flow.name_of(holder.node).lower()


def _is_fresh(scan: Scan, source: Trail) -> bool:
    """Any other call may give a view of its argument, and an entry of a collection may be another entry too."""
    if any(_is_loader(scan, each) for each in source.holders):
        return not scan.survey.habits.has_own_collation  # the default one stacks
    made = (each for each in source.holders if isinstance(each.node, cst.Call | cst.BinaryOperation))
    return all(
        _makes_tensor(scan, node) if type(node) is cst.Call else not _repeats_entry(node)
        for node, keys in made
        if not any(origins.steps(scan, node, keys))
    )


def _repeats_entry(product: cst.CSTNode) -> bool:
    return any(isinstance(each, cst.List | cst.Tuple) for each in product.children)


def _makes_tensor(scan: Scan, call: cst.Call) -> bool:
    callee = scan.callee(call)
    signature = operators.signature(callee or f"Tensor.{syntax.method_of(call)}")
    is_computed = bool(signature and signature.pointwise) or scan.flow.name_of(call) in views.GIVE_NEW_MEMORY
    return (
        is_computed
        or callee in guarantees.MAKERS
        or bool(shapes.cuda_type(scan, call.func))
        or callee.startswith("numpy.")
    )


def _first_layer(scan: Scan, made: cst.Call) -> cst.Call:
    while scan.callee(made) == "torch.nn.Sequential" and made.args and type(first := made.args[0].value) is cst.Call:
        made = first
    return made


def _is_in_place(call: cst.Call) -> bool:
    flag = shapes.argument(call, views.IN_PLACE_FLAGS.get(syntax.last_name(call)), "inplace")
    return flag is not None and syntax.dotted(flag) != "False"
