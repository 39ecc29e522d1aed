"""Moves whose copy matters.

Between the host and a GPU a move copies. With only a CPU it gives the very tensor, so a change in place on one side
reaches the other. Such a move is wrapped in a helper that copies there, and does nothing on a GPU.
"""

from types import EllipsisType

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.porting import chooser, effects, guards, holders, moves, onward, origins, shapes, sides
from torchdevlint.porting.holders import Beyond, Holder, Trail
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.sides import Move, Side
from torchdevlint.semantics import guarantees, operators, views

_PROBLEM = "copies on CUDA but not on the CPU, and one side is changed in place"


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if ir.is_path(node) and _is_mapped(scan, node):
        return scan.doubt(node, "copies on CUDA but not on the CPU, and cannot be followed", "call it directly")
    move = sides.move_in(scan, node)
    if move is None or scan.calls_helper(ir.call_of(node), chooser.UNSHARED):
        return None
    if moves.as_map_location(scan, move.call) or shapes.is_module(scan, node):
        return None
    source, result = origins.trail_of(scan, move.source), onward.trail_of(scan, [Holder(node)])
    is_written = any(effects.changes(scan, each) for each in result.holders)
    is_doubtful = not effects.only_reads(scan, result)
    if place := _shared(scan, move, source, result, is_written or Beyond.STATE in result.ends, is_doubtful):
        return place
    # The copy may also be another kind of tensor than its source.
    has_gaps = any(_leaves_gaps(each) for each, _ in source.holders)
    needs_dense = has_gaps and any(ir.attribute_on(each) in views.NEED_DENSE for each in result.nodes)
    matters = needs_dense or _changes_kind(node, source)
    may_matter = has_gaps and (is_written or is_doubtful)
    return _copy(scan, move, matters, is_changed=False) if matters or may_matter else None


def _is_mapped(scan: Scan, mover: ir.Instruction) -> bool:
    """`map(torch.Tensor.cpu, batch)`, which has no place for a copy."""
    if (call := ir.call_of(mover)) is None:
        return False
    if ir.dotted(mover) == scan.helper[chooser.MOVE]:
        return any(effects.changes(scan, each) for each in onward.trail_of(scan, [Holder(call, (None,))]).holders)
    is_bound = scan.callee(call) == "builtins.map" and ir.last_name(mover) == "to"
    return is_bound or scan.qualified(mover) == "torch.Tensor.cpu"


def _shared(scan: Scan, move: Move, source: Trail, result: Trail, is_changed: bool, is_doubtful: bool) -> Place | None:
    if not (is_changed or is_doubtful or result.ends):
        return None
    is_live = Beyond.STATE in source.ends or any(map(_is_trained, source.nodes))
    others = _still_held(scan, move.call, source)
    if not (is_live or others or source.ends or (is_changed and not _is_fresh(scan, source))):
        return None
    matters = is_changed or is_live or any(effects.changes(scan, each, but=move.call) for each in others)
    runners = {each.scope.runner for each, keys in result.holders if keys}
    outlives = Beyond.OTHER_CODE in source.ends and bool(runners - {move.call.scope.runner})
    is_shared = is_doubtful or outlives or Beyond.OTHER_CODE in result.ends
    variables = (each for each in source.nodes if _is_kept(each) and type(each) is not ir.Attribute)
    is_from_variable = any(ir.dotted(each) != "self" for each in variables)
    if matters and _is_put_back(move) and not (is_changed and is_from_variable and others):
        return _copy(scan, move, matters=False, is_changed=False)
    return _copy(scan, move, matters, is_changed) if matters or is_shared else None


def _copy(scan: Scan, move: Move, matters: bool, is_changed: bool) -> Place | None:
    """Where the copy is not seen to matter, other files still hold both sides."""
    node, program, found = move.call, scan.program, sides.sides_of(scan, move.source)
    wanted = {move.side} if move.side else sides.sides_of(scan, move.leader or node) - {Side.UNSEEN} or {Side.GPU}
    is_unseen = Side.UNSEEN in found and move.side is not Side.HOST
    is_there = found == wanted != {Side.UNSEEN} and len(found) == 1
    may_change_gpu = wanted == {Side.GPU} and program.names_several_gpus
    if (is_there and not may_change_gpu) or (is_unseen and move.leader and not is_changed):
        return None  # it moves nothing on CUDA either
    may_stay = bool(found & wanted) or move.side is Side.UNSEEN
    if (may_stay and (is_changed or move.side is not Side.HOST)) or (is_changed and is_unseen):
        advice = "it may be on that device already, so call `.clone()` if a copy is meant"
        return scan.doubt(node, _PROBLEM, advice) if matters else None
    # What runs on the CPU today must keep its results, and a guard keeps the CPU from any edit.
    if not program.needs_cuda or guards.is_guarded(scan, node):
        return scan.doubt(node, _PROBLEM, "call `.clone()` on every machine") if matters else None
    if not matters and shapes.function_name(node) in program.scripted | program.uploaders:
        return None  # an uploader is judged where it is called
    return scan.adjust(node, scan.given_to(chooser.UNSHARED, node, inside=True))


def _is_put_back(move: Move) -> bool:
    """`self.x = self.x.cuda()`, after which the two sides cannot be told apart by their names."""
    members = (each for each in ir.targets_of(move.call) if type(each) is not ir.Name)
    return ir.shape_of(move.source) in map(ir.shape_of, members)


def _is_trained(node: ir.Instruction) -> bool:
    """A leaf of autograd, whose copy is none."""
    asks = type(node) is ir.Call and ir.is_const(node.keywords.get("requires_grad"), True)
    return asks or (type(node) is ir.Call and ir.last_name(node) in ("Parameter", "requires_grad_"))


def _still_held(scan: Scan, move: ir.Call, source: Trail) -> list[Holder]:
    """The places that may reach the source after the move."""
    if not any(_is_kept(each) for each, _ in source.holders):
        return []
    made = [each for each in source.nodes if type(each) is ir.Call]
    # A loop comes back to the same source, unless each pass makes it anew.
    again = [each for each in move.ancestors if isinstance(each, ir.For | ir.While) and not all(map(each.holds, made))]
    is_batch = any(_is_loader(each) for each, _ in source.holders)

    def is_held(holder: Holder) -> bool:
        node = holder.node
        is_later = node.scope.runner is not move.scope.runner or node.order > move.done
        is_later = is_later or any(loop.holds(node) for loop in again)
        if not _is_kept(node):  # a view counts if it is changed
            return is_later and node is not move and effects.changes(scan, holder)
        is_repeated = not is_batch and holders.is_read_again(node) and holder in source.holders
        return not _is_loader(node) and (is_later or type(node) is ir.Attribute or is_repeated)

    return list(filter(is_held, onward.trail_of(scan, source.holders, without=move).holders))


def _is_kept(node: ir.Instruction) -> bool:
    """A None stands for what other code puts in its place."""
    return isinstance(node, ir.Name | ir.Attribute) or ir.is_const(node, None)


def _is_loader(node: ir.Instruction) -> bool:
    return "loader" in ir.name_of(node).lower()


def _is_fresh(scan: Scan, source: Trail) -> bool:
    """Any other call may give a view of its argument, and an entry of a collection may be another entry too."""
    if any(_is_loader(each) for each, _ in source.holders):
        return not scan.program.has_keyword("collate_fn")  # the default one stacks
    return all(
        _makes_tensor(scan, node) if type(node) is ir.Call else not any(map(lookups.is_written_out, node.operands))
        for node, keys in source.holders
        if isinstance(node, ir.Call | ir.Binary) and not any(origins.steps(scan, node, keys))
    )


def _makes_tensor(scan: Scan, call: ir.Call) -> bool:
    callee, signature = scan.callee(call), operators.signature(scan.callee(call) or f"Tensor.{ir.method_of(call)}")
    is_made = callee in guarantees.MAKERS or callee.startswith("numpy.") or shapes.cuda_type(scan, call.func)
    return bool(is_made or (signature and signature.pointwise) or ir.name_of(call) in views.GIVE_NEW_MEMORY)


def _leaves_gaps(node: ir.Instruction) -> bool:
    """`x[:, 1:]` skips memory, so `view` refuses it, but takes its copy."""
    match node:
        case ir.Subscript(index=ir.Index([ir.Slice() | ir.Const(EllipsisType()), _, *_])):
            return True
        case ir.Subscript(index=ir.Index(items)):
            return any(type(each) is ir.Slice and each.step for each in items)
    return type(node) is ir.Call and ir.last_name(node) in views.LEAVE_GAPS


def _changes_kind(move: ir.Instruction, source: Trail) -> bool:
    """The copy has its sign resolved, or is fit for autograd."""
    is_frozen = any(_is_for_inference(each) for each in source.nodes if type(each) is ir.Call)
    is_conjugate = any(ir.last_name(each) in views.CONJUGATES for each in source.nodes)
    return is_conjugate or (is_frozen and not _is_for_inference(move))


def _is_for_inference(node: ir.Instruction) -> bool:
    decorators = (each for outer in node.ancestors for each in getattr(outer, "decorators", ()))
    return "inference_mode" in map(ir.last_name, (*lookups.managers_around(node), *decorators))
