"""`torch.cuda.FloatTensor` and its kin: called, given to `.type`, made the default, or kept in a variable."""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import AddKeyword, Append, MethodToFunction, Replace, ReplaceCallee
from torchdevlint.porting import chooser, destinations, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.fixes.proofs.tensors import tensors_in
from torchdevlint.semantics import conventions, cuda, guarantees
from torchdevlint.source import syntax

_SET_DEFAULT = "torch.set_default_tensor_type"


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is cst.Call:
        return _taker(scan, node) or _unfinished(scan, node)
    if type(node) is cst.FormattedString and node.parts[1:] and getattr(node.parts[0], "value", "") == "torch.cuda.":
        return scan.obstacle(node, "builds the name of a CUDA type", "use a dtype and a device")
    name = shapes.cuda_type(scan, node)
    if not name or is_only_compared(scan, node):
        return None
    flow, site, host_type = scan.flow, scan.site(node), name.replace(".cuda", "")
    parent, call = flow.parents[node], flow.call_of(node)
    if type(parent) is cst.Call and (place := _construction(scan, parent, name)):
        return place._replace(site=site)
    if call and _is_plain_cast(scan, call):
        dtype, receiver = f"torch.{cuda.CUDA_TYPES[name]}", syntax.receiver_of(call)
        if _is_made_on_host(scan, receiver) and type(call.func) is cst.Attribute:
            device = destinations.device_for(scan, call)
            return scan.rewrite(node, Replace(site.at(call.func.attr), "to"), Replace(site, f"{device}, {dtype}"))
        # A cast leaves a tensor on the GPU where it is, which `.to` would not.
        return scan.rewrite(
            node, MethodToFunction(site.at(call), scan.helper(chooser.MOVE_AND_CAST)), Replace(site, dtype)
        )
    if type(node) is cst.SimpleString and not all(
        _takes_type(scan, flow.call_of(use)) for use in flow.uses(shapes.chosen_in(scan, node))
    ):
        return scan.obstacle(node, "names a CUDA type in a string that is used elsewhere", "use a dtype and a device")
    return scan.rewrite(node, Replace(site, f"{scan.helper(chooser.TENSOR_TYPE)}({host_type})"))


def is_only_compared(scan: Scan, node: cst.CSTNode) -> bool:
    """Such a test is simply false on other machines."""
    flow = scan.flow
    if type(flow.parents[node]) is cst.Element:
        node = flow.parents[flow.parents[node]]
    is_annotation = any(type(each) is cst.Annotation for each in flow.ancestors(node))
    is_compared = isinstance(parent := flow.parents[node], cst.Comparison | cst.ComparisonTarget | cst.Index)
    is_key = type(parent) is cst.DictElement and parent.key is node
    return is_annotation or is_compared or is_key or flow.callee(flow.call_of(node)) == "builtins.isinstance"


def _construction(scan: Scan, call: cst.Call, name: str) -> Place | None:
    """None where the argument may be sizes, data or a tensor, which only the legacy type tells apart."""
    given, site = syntax.positional(call), scan.site(call)
    if syntax.keywords(call):
        return None
    first = given[0] if given else None
    is_size = (
        type(first) is cst.Integer
        or syntax.method_of(first) == "size"
        or (type(first) is cst.Attribute and first.attr.value == "shape" and tensors_in(scan.flow).sure(first.value))
    )
    if len(given) > 1 or is_size:
        dtype, device = f"torch.{cuda.CUDA_TYPES[name]}", destinations.device_for(scan, call)
        return scan.rewrite(
            call, ReplaceCallee(site, "torch.empty"), AddKeyword(site, "dtype", f"{dtype}, device={device}")
        )
    if first is None or isinstance(first, cst.List | cst.ListComp) or scan.callee(first).startswith("numpy."):
        move = f".to({destinations.device_for(scan, call)})"
        return scan.rewrite(call, ReplaceCallee(site, name.replace(".cuda", "")), Append(site, move))
    return None


def _is_plain_cast(scan: Scan, call: cst.Call) -> bool:
    given = syntax.positional(call)
    return (
        syntax.method_of(call) == "type"
        and len(call.args) == len(given) == 1
        and bool(shapes.cuda_type(scan, given[0]))
    )


def _is_made_on_host(scan: Scan, node: cst.CSTNode) -> bool:
    name = scan.callee(node)
    is_from_tensor = name.endswith(("_like", "Variable", "Parameter", "tensor"))
    return (
        type(node) is cst.Call
        and name in guarantees.MAKERS
        and not is_from_tensor
        and not syntax.keywords(node).keys() & {"device", "**", "out"}
    )


def _takes_type(scan: Scan, call: cst.Call | None) -> bool:
    is_ported = scan.calls_helper(call, chooser.AS_TYPE) or scan.calls_helper(call, chooser.SET_DEFAULT)
    return is_ported or syntax.method_of(call) == "type" or scan.callee(call) == _SET_DEFAULT


def _taker(scan: Scan, call: cst.Call) -> Place | None:
    """`x.type(kind)` and `set_default_tensor_type(kind)` refuse what stands in for a type on MPS and XPU."""
    is_default = scan.callee(call) == _SET_DEFAULT
    given = shapes.argument(call, 0) if is_default or syntax.method_of(call) == "type" else None
    if (
        given is None
        or _is_plain_cast(scan, call)
        or not any(_may_be_cuda_type(scan, each) for each in shapes.options(given))
    ):
        return None
    site = scan.site(call)
    change = (
        ReplaceCallee(site, scan.helper(chooser.SET_DEFAULT))
        if is_default
        else MethodToFunction(site, scan.helper(chooser.AS_TYPE))
    )
    return scan.rewrite(call, change, needs_cuda=False)


def _may_be_cuda_type(scan: Scan, node: cst.CSTNode) -> bool:
    if shapes.cuda_type(scan, node) or scan.calls_helper(node, chooser.TENSOR_TYPE):
        return True
    if not isinstance(node, cst.Name | cst.Attribute) or scan.qualified(node).startswith("torch."):
        return False
    if type(node) is cst.Attribute and node.attr.value == "dtype" and not scan.qualified(node):
        owner = syntax.last_name(node.value)
        if owner != "self" and not conventions.names_settings(owner):
            return False  # a tensor's
    return scan.flow.name_of(node) in scan.survey.type_aliases


def _unfinished(scan: Scan, call: cst.Call) -> Place | None:
    """What is ported for CUDA and the CPU, and may still fail on MPS and XPU."""
    flow = scan.flow
    if scan.calls_helper(call, chooser.SET_DEFAULT):
        problem = "does not reach `torch.Tensor(...)` on MPS and XPU"
        return scan.obstacle(call, problem, "make such tensors with `torch.empty` or `torch.tensor`", needs_cuda=False)
    if not scan.calls_helper(call, chooser.TENSOR_TYPE):
        return None
    takers = (flow.call_of(use) for use in flow.uses(shapes.chosen_in(scan, call)))
    if any(taker and not _takes_type(scan, taker) for taker in takers):
        problem = "is a function on MPS and XPU, and goes to code that may need a type"
        return scan.obstacle(call, problem, "pass a dtype and a device", needs_cuda=False)
    return None
