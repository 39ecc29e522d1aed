"""Source code that names a device, and where it may be written."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.graph_uses import calls_of
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import tensors
from torchdevlint.semantics import conventions, guarantees, operators
from torchdevlint.source import syntax

_TENSOR_SIGNS = (
    operators.TENSOR_ONLY
    | operators.TORCH_ONLY
    | operators.ARRAY_LIKE
    | {"shape", "dtype", "ndim", "device", "is_cuda"}
)
_LONGEST_TRAIL = 4


def copy_of(named: Site, place: Site) -> str | None:
    """The code at `named`, if it means the same at `place`."""
    node = named.node
    if isinstance(node, cst.SimpleString):
        return node.value
    code, root = syntax.dotted(node), syntax.root_of(node)
    if code is None or type(root) is not cst.Name or named.fragment.file is not place.fragment.file:
        return None
    flow = flow_of(named.fragment)
    flow.add(place.fragment)
    found = flow.definitions_at(root.value, place.node)
    if cls := flow.class_of_self(root):
        function = flow.function(place.node)
        own = syntax.parameters(function)[:1] if function and flow.owner(function) is cls else []
        is_same = bool(own) and [binding.holder for binding in found] == own
    else:
        is_same = bool(found) and flow.definitions(root) <= found
    return code if is_same and is_available(code, place) else None


def is_available(code: str, place: Site) -> bool:
    """Whether a dotted name such as `args.device` has its value at this place, and is no comprehension's variable."""
    flow, (root, *attributes) = flow_of(place.fragment), code.split(".")
    if not flow.is_bound(root, place.node):
        return False
    if any(type(binding.holder) is cst.CompFor for binding in flow.definitions_at(root, place.node)):
        return False
    function = flow.function(place.node)
    named = (each for name in attributes for each in flow.attributes(name) if each in flow.stored)
    anywhere = [each for each in named if f"{code}.".startswith(f"{syntax.dotted(each)}.")]
    setters = {setter for each in anywhere if (setter := flow.function(each)) and setter is not function}
    later = (call for setter in setters for call in calls_of(flow, setter) if flow.function(call) is function)
    if any(flow.start(call) > flow.start(place.node) for call in later):
        return False
    stores = [each for each in anywhere if flow.function(each) is function]
    return not stores or any(flow.spans[flow.statement(each)][1] < flow.start(place.node) for each in stores)


def can_read(flow: Flow, name: cst.Name, place: cst.CSTNode) -> bool:
    return flow.is_unchanged(name, place) and flow.is_bound(name.value, place)


def always_runs(site: Site) -> bool:
    """Whenever its function does."""
    flow = flow_of(site.fragment)
    function = flow.function(site.node)
    return function is not None and flow.leads_to(function.body, site.node)


def looks_like_tensor(name: str, place: Site) -> bool:
    """Enough for an unsafe fix to write `name.device`: the code makes this variable as a tensor or uses it as one."""
    flow = flow_of(place.fragment)
    if not flow.is_bound(name, place.node):
        return False
    found = flow.definitions_at(name, place.node)
    if any(binding.holder in place.activation.checked.calls.given_no_tensor for binding in found):
        return False
    known = tensors.tensors_in(flow)
    reads = [read for binding in found for read in flow.reads(name, binding)]
    is_optional = any(
        type(binding.holder) is cst.Param and syntax.dotted(binding.holder.default) == "None" for binding in found
    )
    if is_optional:  # only a use on this very path shows that it was given
        reads = [read for read in reads if flow.runs_with(place.node, read)]
    return any(known.sure(read) or _is_used_as_tensor(flow, read) for read in reads)


def _is_used_as_tensor(flow: Flow, read: cst.Name) -> bool:
    parent, annotation = flow.parents[read], getattr(flow.parameter(read), "annotation", None)
    return (
        flow.attribute_on(read) in _TENSOR_SIGNS
        or tensors.feeds_layer(flow, read, guarantees.TENSOR_LAYERS | guarantees.RECURRENT_LAYERS)
        or (annotation is not None and flow.qualified(annotation.annotation) == "torch.Tensor")
        or (type(parent) is cst.BinaryOperation and cst.List not in (type(parent.left), type(parent.right)))
        or (type(parent) is cst.Subscript and syntax.key_of(parent) is None and len(parent.slice) > 1)
    )


def is_device(flow: Flow, node: cst.CSTNode, depth: int = _LONGEST_TRAIL) -> bool:
    """Whether `.to()` takes this for a device, and not for a dtype or a tensor."""
    if type(node) is cst.Name:
        values = flow.values(node) if depth else []
        if any(map(_names_indexed_cpu, values)):
            return False
        is_made = bool(values) and all(is_device(flow, value, depth - 1) for value in values)
        uses = (read for read in flow.other_reads(node) if _is_given_as_device(flow, read))
        is_shown = is_made or any(flow.runs_with(node, read) and flow.is_unchanged(node, read) for read in uses)
        return is_shown or (conventions.names_device(node.value) and _places_data(flow, node))
    if type(node) is cst.IfExp:
        return is_device(flow, node.body, depth) and is_device(flow, node.orelse, depth)
    if isinstance(node, cst.Attribute | cst.Subscript):
        return conventions.names_device(syntax.last_name(node))
    return (flow.callee(node) == "torch.device" or isinstance(node, cst.BaseString)) and not _names_indexed_cpu(node)


def _places_data(flow: Flow, name: cst.Name) -> bool:
    """The code sends a model or an input there, or hands it on as a device. A new tensor is as often cast."""
    parts = (part for value in flow.values(name) for part in descendants(value))
    if any(flow.qualified(part).removeprefix("torch.") in operators.DTYPES for part in parts):
        return False
    for read in flow.other_reads(name):
        call = flow.call_of(read)
        if call is None or syntax.method_of(call) != "to" or syntax.keywords(call).get("device") is read:
            return True
        root = syntax.root_of(call)
        made = flow.values(root) if type(root) is cst.Name and not flow.qualified(root) else [syntax.receiver_of(call)]
        if not made or not all(flow.callee(each) in guarantees.MAKERS for each in made):
            return True
    return False


def is_several(code: str, place: Site) -> bool:
    """Whether the code treats this name as a list of devices."""
    flow = flow_of(place.fragment)
    root, _, last = code.rpartition(".")
    for use in flow.attributes(last) if root else flow.reads_of(last):
        parent = flow.parents[use]
        is_counted = flow.callee(flow.call_of(use)) == "builtins.len" or isinstance(parent, cst.For | cst.CompFor)
        is_item = type(parent) is cst.Subscript and syntax.key_of(parent) is not None
        is_ids = type(parent) is cst.Arg and syntax.dotted(parent.keyword) in ("device_ids", "devices")
        if use not in flow.stored and (is_counted or is_item or is_ids):
            return True
    held = [each.value for each in flow.definitions_at(code, place.node)] if not root else []
    held += (flow.assigned_to(each) for each in flow.attributes(last) if root and each in flow.stored)
    options = (call for each in flow.attributes("add_argument") if type(call := flow.parents[each]) is cst.Call)
    return any(isinstance(each, cst.List | cst.Tuple | cst.ListComp) for each in held) or any(
        "nargs" in syntax.keywords(call) and f"--{last}" in map(_text_of, syntax.positional(call)) for call in options
    )


def _text_of(node: cst.CSTNode) -> object:
    return node.evaluated_value if type(node) is cst.SimpleString else None


def _names_indexed_cpu(node: cst.CSTNode) -> bool:
    """A move to `cpu:0` copies even a tensor that is on the CPU."""
    return any(type(part) is cst.SimpleString and part.raw_value.startswith("cpu:") for part in descendants(node))


def _is_given_as_device(flow: Flow, read: cst.Name) -> bool:
    call = flow.call_of(read)
    return call is not None and flow.callee(call) in guarantees.MAKERS and syntax.keywords(call).get("device") is read


def takes_any_device(factory: cst.CSTNode) -> bool:
    return type(factory) is cst.Call and syntax.keywords(factory).keys() <= guarantees.PORTABLE_KEYWORDS
