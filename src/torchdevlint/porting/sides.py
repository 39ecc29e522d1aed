"""Whether a tensor was on the host or on a GPU, when the program ran on CUDA."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import libcst as cst

from torchdevlint.porting import chooser, holders, onward, origins, shapes
from torchdevlint.porting.holders import Beyond, Holder, Keys, Step
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import cuda, guarantees, operators, views
from torchdevlint.source import syntax

_KEEP_THE_DEVICE = ("_like", "as_tensor", "Variable", "Parameter", "Buffer")


class Side(Enum):
    HOST = auto()
    GPU = auto()
    UNSEEN = auto()  # other files decide


class Move(NamedTuple):
    source: cst.CSTNode
    side: Side | None  # None where it follows another tensor
    leader: cst.CSTNode | None = None


def move_in(scan: Scan, node: cst.CSTNode) -> Move | None:
    """A call that copies its source to another device, and gives the source itself if that is there already."""
    if type(node) is not cst.Call or "copy" in syntax.keywords(node):
        return None
    callee, method, given = scan.callee(node), syntax.method_of(node), syntax.positional(node)
    if scan.calls_mover(node) or _makes_cuda_type(scan, node.func):
        return Move(given[0], Side.GPU) if given else None
    if callee in ("torch.as_tensor", "torch.asarray"):
        if given and (device := shapes.argument(node, 2, "device")):
            return _to(scan, given[0], device)
        return Move(given[0], Side.UNSEEN) if given and _may_be_redirected(scan, node) else None
    if callee.startswith("torch."):
        return None
    if given and scan.flow.name_of(node) in scan.survey.habits.uploaders - views.METHODS:
        return None if holders.own_functions(scan.flow, node) else Move(given[0], Side.GPU)
    receiver = syntax.receiver_of(node)
    if method in ("cuda", "cpu") or (method == "numpy" and "force" in syntax.keywords(node)):
        return Move(receiver, Side.GPU if method == "cuda" else Side.HOST)
    if method == "type" and given:
        kinds = (scan.qualified(each) or shapes.text_of(each) for each in shapes.values_of(scan, given[0]))
        is_of_host = all(each.removeprefix("torch.") in operators.LEGACY_TYPES for each in kinds)
        is_move = is_of_host or _makes_cuda_type(scan, given[0])
        return Move(receiver, Side.HOST if is_of_host else Side.GPU) if is_move else None
    if method == "new" and len(given) == 1:  # on the CPU it shares an array
        is_array = any(scan.callee(each).startswith("numpy.") for each in origins.of(scan, given[0]))
        return Move(given[0], None, receiver) if is_array else None
    if method == "type_as" and given:
        return Move(receiver, None, given[0])
    if method == "to" and not given and "**" in syntax.keywords(node):
        return Move(receiver, Side.UNSEEN)
    return _to(scan, receiver, shapes.argument(node, 0, "device")) if method == "to" else None


def _makes_cuda_type(scan: Scan, node: cst.CSTNode) -> bool:
    is_alias = isinstance(node, cst.Name | cst.Attribute) and not scan.qualified(node).startswith("torch.")
    if is_alias and scan.flow.name_of(node) in scan.survey.type_aliases:
        return True
    return bool(shapes.cuda_type(scan, node)) or scan.calls_helper(node, chooser.TENSOR_TYPE)


def _to(scan: Scan, source: cst.CSTNode, device: cst.CSTNode | None) -> Move | None:
    if device is None or scan.qualified(device).startswith("torch.") or "dtype" in syntax.last_name(device).lower():
        return None
    if type(device) is cst.Attribute and device.attr.value == "device" and not shapes.is_setting(scan, device.value):
        return Move(source, None, device.value)
    return Move(source, side_named(scan, device))


def side_named(scan: Scan, device: cst.CSTNode) -> Side:
    """A device is a GPU unless it is plainly the CPU. As one branch of a choice, the CPU is only the fallback."""
    flow = scan.flow

    def steps(holder: Holder) -> Iterator[Step]:
        if type(holder.node) is cst.Call and scan.callee(holder.node) == "torch.device":
            yield from (Holder(each.value) for each in holder.node.args[:1])
        else:
            yield from origins.steps(scan, *holder)

    trail = holders.follow([Holder(device)], steps)
    hosts = [each for each in trail.nodes if shapes.text_of(each) == "cpu"]
    gpus = [each for each in trail.nodes if shapes.is_cuda_name(each) or scan.calls_helper(each, chooser.BEST_DEVICE)]
    if (
        hosts
        and not gpus
        and Beyond.OTHER_CODE not in trail.ends
        and not any(type(each) is cst.IfExp for each in trail.nodes)
    ):
        return Side.HOST
    is_given = (
        isinstance(flow.parents[each], cst.Param | cst.Arg) and scan.callee(flow.call_of(each)) != "torch.device"
        for each in hosts
    )
    return Side.UNSEEN if any(is_given) else Side.GPU


def sides_of(scan: Scan, node: cst.CSTNode, keys: Keys = ()) -> set[Side]:
    """Empty where nothing shows it."""
    found: set[Side] = set()

    def steps(holder: Holder) -> Iterator[Step]:
        for each in _evidence(scan, holder):
            if isinstance(each, Side):
                found.add(each)
            else:
                yield each

    ends = holders.follow([Holder(node, keys)], steps).ends
    return found | ({Side.UNSEEN} if Beyond.OTHER_CODE in ends else set())


def _evidence(scan: Scan, holder: Holder) -> Iterator[Step | Side]:
    node, flow = holder.node, scan.flow
    if type(node) is cst.Call and scan.calls_helper(node, chooser.UNSHARED):
        yield Holder(node.args[0].value)
    elif move := move_in(scan, node):
        yield move.side or Holder(move.leader or move.source)
    elif moved := list(_moves_in_place(scan, node)):
        yield from moved
    elif type(node) is cst.BinaryOperation:
        yield from (Holder(node.left), Holder(node.right))
    elif type(node) is cst.UnaryOperation:
        yield Holder(node.expression)
    elif type(node) is cst.Attribute and _moves_with_owner(scan, node):
        yield Holder(node.value)
    elif type(node) is not cst.Call:
        yield from origins.steps(scan, *holder)
    elif device := syntax.keywords(node).get("device"):
        yield side_named(scan, device)
    elif scan.callee(node) in guarantees.MAKERS and not flow.name_of(node).endswith(_KEEP_THE_DEVICE):
        yield Side.UNSEEN if _may_be_redirected(scan, node) else Side.HOST
    elif scan.callee(node) in cuda.LOADERS:
        yield Side.HOST if shapes.text_of(syntax.keywords(node).get("map_location")) == "cpu" else Side.UNSEEN
    elif scan.callee(node).startswith("numpy.") or syntax.method_of(node) == "numpy":
        yield Side.HOST
    elif (
        scan.callee(node) == "copy.deepcopy" and shapes.is_module(scan, node) and (moved := list(_moves_of(scan, node)))
    ):
        yield from moved
    elif earlier := [each for each in origins.steps(scan, *holder) if each is not Beyond.STATE]:
        yield from earlier
    elif flow.name_of(node) in scan.survey.modules or shapes.is_layer(scan, node):
        yield from _fate_of_module(scan, node)
    elif syntax.method_of(node) and not scan.callee(node) and not _calls_part(node):
        yield Holder(syntax.receiver_of(node))
    else:  # what a function or a model gives is where its argument is
        yield from (Holder(each, keys) for each in syntax.positional(node)[:1] for keys in ((), (None,)))


def _may_be_redirected(scan: Scan, maker: cst.Call) -> bool:
    blocks = (each for each in scan.flow.ancestors(maker) if type(each) is cst.With)
    items = (syntax.last_name(each.item).lower() for block in blocks for each in block.items)
    is_in_block = any(each.endswith("device") for each in items)
    return is_in_block or "**" in syntax.keywords(maker) or scan.file.index.uses(cuda.DEFAULT_DEVICE_SETTERS)


def _moves_with_owner(scan: Scan, member: cst.Attribute) -> bool:
    """A weight, a buffer, or a layer that is given no place of its own."""
    flow, name = scan.flow, member.attr.value
    if name in views.STATE or name in scan.survey.habits.registered:
        return True
    values = [flow.assigned_to(each) for each in flow.attributes(name) if each in flow.stored]
    is_part = (each and (shapes.is_layer(scan, each) or flow.name_of(each) in scan.survey.modules) for each in values)
    return bool(values) and all(is_part)


def _fate_of_module(scan: Scan, made: cst.Call) -> list[Side]:
    """It is born on the host, but moves in place through any name for it."""
    trail = onward.trail_of(scan, [Holder(made)])
    takers = (scan.flow.name_of(call) for each in trail.nodes if (call := scan.flow.call_of(each)))
    is_handed_on = any(name in scan.survey.functions or name in scan.survey.classes for name in takers)
    return list(_moves_of(scan, made)) or [Side.HOST, *[Side.UNSEEN] * is_handed_on]


def _moves_of(scan: Scan, module: cst.CSTNode) -> Iterator[Side]:
    moves = (move_in(scan, each) for each in onward.uses_of(scan, module))
    return (each.side or Side.GPU for each in moves if each)


def _calls_part(call: cst.Call) -> bool:
    return syntax.dotted(syntax.receiver_of(call)) == "self" and bool(call.args)


def _moves_in_place(scan: Scan, node: cst.CSTNode) -> Iterator[Side]:
    """Those of a module, as statements of their own."""
    flow = scan.flow
    for read in holders.readers(flow, node):
        call = flow.method_on(read)
        if call and (move := move_in(scan, call)) and move.side:
            if type(flow.parents[flow.method_on(call) or call]) is cst.Expr and shapes.is_module(scan, read):
                is_later = flow.scopes[call] is flow.scopes[node] and flow.start(call) > flow.start(node)
                yield from (move.side, *[Side.HOST] * (is_later and read is not node))
