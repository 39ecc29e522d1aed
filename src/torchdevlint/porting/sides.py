"""Whether a tensor was on the host or on a GPU, when the program ran on CUDA."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.porting import chooser, holders, onward, origins, shapes, state
from torchdevlint.porting.holders import Beyond, Holder, Keys, Step
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import cuda, guarantees, operators, views

_KEEP_THE_DEVICE = ("_like", "as_tensor", "Variable", "Parameter", "Buffer")


class Side(Enum):
    HOST = auto()
    GPU = auto()
    UNSEEN = auto()  # other files decide


class Move(NamedTuple):
    call: ir.Call
    source: ir.Instruction
    side: Side | None  # None where it follows another tensor
    leader: ir.Instruction | None = None


def move_in(scan: Scan, node: ir.Instruction) -> Move | None:
    """A call that copies its source to another device, and gives the source itself if that is there already."""
    if type(node) is not ir.Call or "copy" in node.keywords:
        return None
    callee, method, receiver, given = scan.callee(node), ir.method_of(node), ir.receiver_of(node), node.positional
    if scan.calls_helper(node, *chooser.MOVERS) or shapes.may_be_cuda_type(scan, node.func):
        return Move(node, given[0], Side.GPU) if given else None
    if callee in ("torch.as_tensor", "torch.asarray") and given:
        if device := shapes.argument(node, 2, "device"):
            return _to(scan, node, given[0], device)
        return Move(node, given[0], Side.UNSEEN) if _may_be_redirected(node) else None
    if callee.startswith("torch."):
        return None
    if given and ir.name_of(node) in scan.program.uploaders - views.METHODS:
        return None if holders.own_functions(node) else Move(node, given[0], Side.GPU)
    if method in ("cuda", "cpu") or (method == "numpy" and "force" in node.keywords):
        return Move(node, receiver, Side.GPU if method == "cuda" else Side.HOST)
    if method == "type" and given:
        kinds = (scan.qualified(each) or shapes.text_of(each) for each in shapes.values_of(given[0]))
        if all(each.removeprefix("torch.") in operators.LEGACY_TYPES for each in kinds):
            return Move(node, receiver, Side.HOST)
        return Move(node, receiver, Side.GPU) if shapes.may_be_cuda_type(scan, given[0]) else None
    if method == "new" and len(given) == 1:  # on the CPU it shares an array
        is_array = any(scan.callee(each).startswith("numpy.") for each in origins.of(scan, given[0]))
        return Move(node, given[0], None, receiver) if is_array else None
    if method == "type_as" and given:
        return Move(node, receiver, None, given[0])
    if method == "to" and not given and "**" in node.keywords:
        return Move(node, receiver, Side.UNSEEN)
    return _to(scan, node, receiver, shapes.argument(node, 0, "device")) if method == "to" else None


def _to(scan: Scan, call: ir.Call, source: ir.Instruction, device: ir.Instruction | None) -> Move | None:
    if device is None or scan.qualified(device).startswith("torch.") or "dtype" in ir.last_name(device).lower():
        return None
    leader = shapes.tensor_with(scan, device, "device")
    return Move(call, source, None if leader else side_named(scan, device), leader)


def side_named(scan: Scan, device: ir.Instruction) -> Side:
    """A device is a GPU unless it is plainly the CPU. As one branch of a choice, the CPU is only the fallback."""
    trail = holders.follow(scan, [Holder(device)], _origins_of_device)
    hosts = [each for each in trail.nodes if shapes.text_of(each) == "cpu"]
    may_be_gpu = Beyond.OTHER_CODE in trail.ends or any(
        shapes.is_cuda_name(each) or scan.calls_helper(each, chooser.BEST_DEVICE) or type(each) is ir.Choice
        for each in trail.nodes
    )
    if hosts and not may_be_gpu:
        return Side.HOST
    given = (each for each in hosts if isinstance(each.parent, ir.Parameter | ir.Argument))
    return Side.UNSEEN if any(scan.taker(each) != "torch.device" for each in given) else Side.GPU


def _origins_of_device(scan: Scan, node: ir.Instruction, keys: Keys) -> Iterator[Step]:
    if type(node) is ir.Call and scan.callee(node) == "torch.device":
        return (Holder(each.value) for each in node.args[:1])
    return origins.steps(scan, node, keys)


def sides_of(scan: Scan, node: ir.Instruction, keys: Keys = ()) -> set[Side]:
    """Empty where nothing shows it."""
    ends = holders.follow(scan, [Holder(node, keys)], _evidence).ends
    return {side for side in Side if side in ends or (side is Side.UNSEEN and Beyond.OTHER_CODE in ends)}


def _evidence(scan: Scan, node: ir.Instruction, keys: Keys) -> Iterator[Step | Side]:
    callee = scan.callee(node)
    if type(node) is ir.Call and scan.calls_helper(node, chooser.UNSHARED):
        yield Holder(node.args[0].value)
    elif move := move_in(scan, node):
        yield move.side or Holder(move.leader or move.source)
    elif moved := list(_moves_in_place(scan, node)):
        yield from moved
    elif isinstance(node, ir.Binary | ir.Unary) or (type(node) is ir.Attribute and _moves_with_owner(scan, node)):
        yield from map(Holder, node.operands)
    elif type(node) is not ir.Call:
        yield from origins.steps(scan, node, keys)
    elif device := node.keywords.get("device"):
        yield side_named(scan, device)
    elif callee in guarantees.MAKERS and not ir.name_of(node).endswith(_KEEP_THE_DEVICE):
        yield Side.UNSEEN if _may_be_redirected(node) else Side.HOST
    elif callee in cuda.LOADERS:
        yield Side.HOST if shapes.text_of(node.keywords.get("map_location")) == "cpu" else Side.UNSEEN
    elif callee.startswith("numpy.") or ir.method_of(node) == "numpy":
        yield Side.HOST
    elif callee == "copy.deepcopy" and shapes.is_module(scan, node) and (moved := _moves_of(scan, node)):
        yield from moved
    elif earlier := [each for each in origins.steps(scan, node, keys) if each is not Beyond.STATE]:
        yield from earlier
    elif shapes.makes_module(scan, node):  # it is born on the host, but moves in place through any name for it
        takers = filter(None, map(ir.call_of, onward.uses_of(scan, node)))
        is_handed_on = any(scan.program.defines(ir.name_of(each)) for each in takers)
        yield from _moves_of(scan, node) or [Side.HOST, *[Side.UNSEEN] * is_handed_on]
    elif ir.method_of(node) and not callee and not (ir.dotted(ir.receiver_of(node)) == "self" and node.args):
        yield Holder(ir.receiver_of(node))
    else:  # what a function or a model gives is where its argument is
        yield from (Holder(each, inner) for each in node.positional[:1] for inner in ((), (None,)))


def _may_be_redirected(maker: ir.Call) -> bool:
    is_in_block = any(ir.last_name(each).lower().endswith("device") for each in lookups.managers_around(maker))
    return is_in_block or "**" in maker.keywords or maker.file.usage.mentions(cuda.DEFAULT_DEVICE_SETTERS)


def _moves_with_owner(scan: Scan, member: ir.Attribute) -> bool:
    """A weight, a buffer, or a layer that is given no place of its own."""
    values = holders.stored_values(member)
    is_part = bool(values) and all(each and shapes.makes_module(scan, each) for each in values)
    return is_part or state.is_weight(scan.program, member.name)


def _moves_of(scan: Scan, module: ir.Instruction) -> list[Side]:
    return [move.side or Side.GPU for each in onward.uses_of(scan, module) if (move := move_in(scan, each))]


def _moves_in_place(scan: Scan, node: ir.Instruction) -> Iterator[Side]:
    """Those of a module, as statements of their own."""
    for read in holders.readers(node):
        if (call := ir.method_on(read)) and (move := move_in(scan, call)) and move.side:
            if type((ir.method_on(call) or call).parent) is ir.Discard and shapes.is_module(scan, read):
                is_later = call.scope is node.scope and call.order > node.order
                yield from (move.side, *[Side.HOST] * (is_later and read is not node))
