"""A bare number where torch takes a device: `x.to(0)`, `x.to(rank)`, `device=y.get_device()`."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import branches, chooser, destinations, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda, guarantees
from torchdevlint.source import syntax


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    given = _device_argument(scan, node) if type(node) is cst.Call else None
    if given is None:
        return None

    if change := destinations.device_of_index(scan, given):
        return scan.rewrite(given, change)
    if type(given) is cst.Integer:
        return scan.rewrite(node, scan.given_to_chooser(given))
    values = scan.flow.values(given) if type(given) is cst.Name else []
    if _is_from_gpu_list(given) or (values and all(_is_index(scan, value) for value in values)):
        return scan.rewrite(node, scan.given_to_chooser(given), needs_cuda=False)
    name = syntax.last_name(given) if syntax.is_path(given) else ""
    if not conventions.names_gpu_index(name) or name.isupper():
        return None
    if _is_never_none(scan, given, name):
        return scan.rewrite(node, scan.given_to_chooser(given), needs_cuda=False)
    advice = f"unless it can be None, give it to `{scan.helper(chooser.BEST_DEVICE)}`"
    return scan.obstacle(given, "may be the number of a GPU", advice, needs_cuda=False)


def _device_argument(scan: Scan, call: cst.Call) -> cst.BaseExpression | None:
    callee = scan.callee(call)
    if callee == "torch.device" or (syntax.method_of(call) == "to" and "torch" in scan.file.index.words):
        return shapes.argument(call, 0, "device")
    return (
        shapes.argument(call, None, "device") if callee in guarantees.MAKERS or callee.startswith("torch.nn.") else None
    )


def _is_from_gpu_list(node: cst.CSTNode) -> bool:
    return type(node) is cst.Subscript and conventions.names_gpu_index(syntax.last_name(node.value).removesuffix("s"))


def _is_index(scan: Scan, node: cst.CSTNode) -> bool:
    is_rank = syntax.is_path(node) and syntax.last_name(node).lower() in ("rank", "local_rank")
    is_asked = syntax.method_of(node) == "get_device" and destinations.is_tensor(scan, syntax.receiver_of(node))
    return type(node) is cst.Integer or is_rank or is_asked or _is_from_gpu_list(node)


def _is_never_none(scan: Scan, given: cst.CSTNode, name: str) -> bool:
    """`.to(None)` moves nothing, where the chooser would take None for the current GPU."""
    parameter = scan.flow.parameter(given) if type(given) is cst.Name else None
    if parameter and parameter.default:
        return type(parameter.default) is cst.Integer
    if type(given) is cst.Name and (values := scan.flow.values(given)):
        return all(scan.callee(value) == "builtins.int" for value in values)
    calls = [node for node in scan.nodes if type(node) is cst.Call and node.args]
    options = [call for call in calls if shapes.text_of(call.args[0].value).replace("-", "_") == f"__{name}"]
    if options:
        return all(type(shapes.argument(call, None, "default")) is cst.Integer for call in options)
    selected = (
        call.args[0].value
        for call in calls
        if scan.callee(call) == cuda.SET_DEVICE and not any(branches.conditions(scan.flow, call))
    )
    return name.lower().endswith("rank") or syntax.shape_of(given) in map(syntax.shape_of, selected)
