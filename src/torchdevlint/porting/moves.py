"""`.cuda()`."""

from __future__ import annotations

import libcst as cst

from torchdevlint.codemods.changes import AddFirstArgument, Change, KeepOnly, MethodToFunction, Replace, Surround
from torchdevlint.porting import chooser, destinations, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.proofs import objects
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax

_KEYWORDS = frozenset({"device", "non_blocking", "memory_format"})


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is cst.Attribute and node.attr.value == "cuda":
        return _method_as_value(scan, node)
    if type(node) is not cst.Call or type(node.func) is not cst.Attribute or not shapes.is_cuda_move(scan, node):
        return None
    flow, site, receiver = scan.flow, scan.site(node), node.func.value
    if place := _as_map_location(scan, node):
        return place
    if _has_own_method(scan, receiver):
        return None  # the moves inside that method are ported
    if objects.attribute_values(flow, node.func):
        return scan.obstacle(node, "calls a `cuda` that this class assigns itself", "port what it assigns")
    may_be_own = (
        scan.survey.cuda_classes
        and not destinations.is_tensor(scan, receiver)
        and syntax.callee_path(receiver) != "super"
    )
    if may_be_own or not syntax.keywords(node).keys() <= _KEYWORDS or len(syntax.positional(node)) > 2:
        return scan.rewrite(node, MethodToFunction(site, scan.helper(chooser.MOVE)))
    changes = [Replace(site.at(node.func.attr), "to"), *_device_argument(scan, node)]
    changes += (Surround(site.at(flag), "non_blocking=") for flag in syntax.positional(node)[1:])
    return scan.rewrite(node, *changes)


def _device_argument(scan: Scan, call: cst.Call) -> list[Change]:
    given = shapes.argument(call, 0, "device")
    if given is None:
        return [AddFirstArgument(scan.site(call), destinations.device_for(scan, call))]
    site = scan.site(given)
    if change := destinations.device_of_index(scan, given):
        return [change]
    if scan.callee(given) == "torch.cuda.current_device":
        return [Replace(site, scan.best_device)]
    is_of_tensor = (
        type(given) is cst.Attribute and given.attr.value == "device" and destinations.may_be_tensor(scan, given.value)
    )
    if is_of_tensor or shapes.is_cuda_name(given) or shapes.formatted_index(given):
        return []  # it follows, or is ported in its turn
    return [Surround(site, f"{scan.helper(chooser.BEST_DEVICE)}(", ")")]


def _has_own_method(scan: Scan, receiver: cst.CSTNode) -> bool:
    flow, own = scan.flow, scan.survey.cuda_classes
    if cls := flow.class_of_self(receiver):
        return cls.name.value in own
    made = objects.constructors(flow, receiver) if own else []
    return bool(made) and all(flow.name_of(call) in own for call in made)


def _as_map_location(scan: Scan, move: cst.Call) -> Place | None:
    """`lambda storage, place: storage.cuda(1)`. A storage's `to` is not a tensor's."""
    function = scan.flow.parents[move]
    if type(function) is not cst.Lambda or len(parameters := syntax.parameters(function)) != 2:
        return None
    call = scan.flow.call_of(shapes.chosen_in(scan, function))
    names = shapes.receiving_names(scan, shapes.chosen_in(scan, function))
    if syntax.dotted(syntax.receiver_of(move)) != parameters[0].name.value or not (
        "map_location" in names or scan.callee(call) in cuda.LOADERS
    ):
        return None
    site, index = scan.site(function), shapes.argument(move, 0, "device")
    opening = f"{scan.helper(chooser.BEST_DEVICE)}("
    return scan.rewrite(
        move, KeepOnly(site, site.at(index), opening, ")") if index else Replace(site, scan.best_device)
    )


def _method_as_value(scan: Scan, node: cst.Attribute) -> Place | None:
    """`map(torch.Tensor.cuda, batch)`."""
    if scan.qualified(node) not in ("torch.Tensor.cuda", "torch.nn.Module.cuda"):
        return None
    parent = scan.flow.parents[node]
    if (type(parent) is cst.Call and parent.func is node) or type(parent) in (cst.Element, cst.AssignTarget):
        return None
    return scan.rewrite(node, Replace(scan.site(node), scan.helper(chooser.MOVE)))
