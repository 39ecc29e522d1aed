"""`.cuda()`."""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import AddFirstArgument, Change, KeepOnly, MethodToFunction, Replace, Surround
from torchdevlint.porting import chooser, destinations, onward, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.fixes.proofs import objects
from torchdevlint.fixes.proofs.tensors import tensors_in
from torchdevlint.semantics import conventions, cuda, guarantees
from torchdevlint.source import syntax

_UNBOUND = ("torch.Tensor.cuda", "torch.nn.Module.cuda")
_KEYWORDS = frozenset({"device", "non_blocking", "memory_format"})


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is cst.Attribute and node.attr.value == "cuda":
        return _method_as_value(scan, node)
    if shapes.text_of(node) == "cuda" and (call := scan.flow.call_of(node)):
        is_fetched = scan.callee(call) == "builtins.getattr" and not scan.qualified(call.args[0].value)
        return _called_later(scan, call) if is_fetched or scan.callee(call) == "operator.methodcaller" else None
    if type(node) is not cst.Call or type(node.func) is not cst.Attribute or not shapes.is_cuda_move(scan, node):
        return None
    flow, site, receiver = scan.flow, scan.site(node), node.func.value
    if place := as_map_location(scan, node):
        return place
    if scan.qualified(node.func) in _UNBOUND:
        if len(node.args) != len(given := syntax.positional(node)) or len(given) not in (1, 2):
            return scan.obstacle(node, "works only with CUDA", "call `to` in its place")
        device = (
            scan.given_to_chooser(given[1]) if given[1:] else Surround(site.at(given[0]), "", f", {scan.best_device}")
        )
        return scan.rewrite(node, Replace(site.at(node.func.attr), "to"), device)
    if _has_own_method(scan, receiver):
        return None  # the moves inside that method are ported
    if objects.attribute_values(flow, node.func):
        return scan.obstacle(node, "calls a `cuda` that this class assigns itself", "port what it assigns")
    if (
        _may_differ_from_to(scan, receiver)
        or not syntax.keywords(node).keys() <= _KEYWORDS
        or len(syntax.positional(node)) > 2
    ):
        return scan.rewrite(node, MethodToFunction(site, scan.helper(chooser.MOVE)))
    changes = [Replace(site.at(node.func.attr), "to"), *_device_argument(scan, node)]
    changes += (Surround(site.at(flag), "non_blocking=") for flag in syntax.positional(node)[1:])
    return scan.rewrite(node, *changes)


def _device_argument(scan: Scan, call: cst.Call) -> list[Change]:
    given = shapes.argument(call, 0, "device")
    if given is None:
        return [AddFirstArgument(scan.site(call), destinations.device_for(scan, call))]
    if change := destinations.device_of_index(scan, given):
        return [change]
    is_of_tensor = (
        type(given) is cst.Attribute and given.attr.value == "device" and not shapes.is_setting(scan, given.value)
    )
    if is_of_tensor or shapes.is_cuda_name(given) or shapes.formatted_index(given):
        return []  # it follows, or is ported in its turn
    return [scan.given_to_chooser(given)]


def _may_differ_from_to(scan: Scan, receiver: cst.CSTNode) -> bool:
    """Whether it may be an object of the project's with a `cuda` or a `to` of its own."""
    flow, survey = scan.flow, scan.survey
    root = receiver
    while syntax.method_of(root) and not scan.callee(root):
        root = syntax.receiver_of(root)
    if tensors_in(flow).sure(receiver) or scan.callee(root) in guarantees.MAKERS:
        return False
    cls = flow.owner(flow.function(receiver)) if syntax.callee_path(receiver) == "super" else None
    if cls and objects.has_only_torch_bases(flow, cls):
        return False
    made = objects.constructors(flow, receiver)
    if survey.classes_with["cuda"]:
        return not made or not all(scan.callee(call).startswith("torch.") for call in made)
    with_own_to, name = survey.classes_with["to"] & survey.modules, syntax.last_name(receiver)
    is_unknown_model = not made and (name == "self" or conventions.names_model(name))
    return bool(with_own_to) and (is_unknown_model or any(flow.name_of(call) in with_own_to for call in made))


def _has_own_method(scan: Scan, receiver: cst.CSTNode) -> bool:
    flow, own = scan.flow, scan.survey.classes_with["cuda"]
    if cls := flow.class_of_self(receiver):
        return cls.name.value in own
    made = objects.constructors(flow, receiver) if own else []
    return bool(made) and all(flow.name_of(call) in own for call in made)


def as_map_location(scan: Scan, move: cst.Call) -> Place | None:
    """`lambda storage, place: storage.cuda(1)`. A storage's `to` is not a tensor's."""
    function = scan.flow.parents[move]
    if type(function) is cst.Return and (named := scan.flow.function(move)) and len(syntax.parameters(named)) == 2:
        is_given = any(
            shapes.receiving_names(scan, read) == ["map_location"] for read in scan.flow.reads_of(named.name.value)
        )
        if is_given or syntax.dotted(syntax.receiver_of(move)) == "storage":
            return scan.obstacle(move, "puts a checkpoint's storage on CUDA", "give `map_location` a device")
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
    parent = scan.flow.parents[node]
    if scan.qualified(node) not in _UNBOUND:
        is_value = type(parent) is not cst.Call and node not in scan.flow.stored and not scan.qualified(node)
        return _called_later(scan, node) if is_value else None
    if (type(parent) is cst.Call and parent.func is node) or type(parent) in (cst.Element, cst.AssignTarget):
        return None
    return scan.rewrite(node, Replace(scan.site(node), scan.helper(chooser.MOVE)))


def _called_later(scan: Scan, method: cst.CSTNode) -> Place | None:
    """`move = model.cuda`. A flag of that name is never called."""
    is_called = any(type(scan.flow.parents[use]) is cst.Call for use in onward.uses_of(scan, method))
    if is_called or scan.callee(method) == "operator.methodcaller":
        return scan.obstacle(method, "needs CUDA, and is called under another name", "call it directly")
    return None
