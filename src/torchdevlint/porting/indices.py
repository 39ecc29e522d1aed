"""A bare number where torch takes a device: `x.to(0)`, `x.to(rank)`, `device=y.get_device()`."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import branches, chooser, destinations, origins, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_TAKE_A_DEVICE = ("torch.device", "torch.Generator", "torch.set_default_device")
_GIVE_NUMBERS = ("builtins.int", "builtins.range", "torch.distributed.get_rank")


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    given = _device_argument(scan, node) if type(node) is cst.Call else None
    if given is None:
        return None

    if change := destinations.device_of_index(scan, given):
        return scan.rewrite(given, change)
    if type(given) is cst.Integer:
        return scan.rewrite(node, scan.given_to_chooser(given))
    found = origins.of(scan, given)
    if any(_is_index(scan, each, given) for each in found):
        if not any(syntax.dotted(each) == "None" or type(each) is cst.UnaryOperation for each in found):
            return scan.rewrite(node, scan.given_to_chooser(given), needs_cuda=False)
        return _doubtful(scan, given)
    name = syntax.last_name(given) if syntax.is_path(given) else ""
    if not conventions.names_gpu_index(name) or name.isupper():
        return None
    if _is_never_none(scan, given, name):
        return scan.rewrite(node, scan.given_to_chooser(given), needs_cuda=False)
    return _doubtful(scan, given)


def _doubtful(scan: Scan, given: cst.CSTNode) -> Place:
    advice = f"unless it can be None, give it to `{scan.helper(chooser.BEST_DEVICE)}`"
    return scan.obstacle(given, "may be the number of a GPU", advice, needs_cuda=False)


def _device_argument(scan: Scan, call: cst.Call) -> cst.BaseExpression | None:
    callee, method = scan.callee(call), syntax.method_of(call)
    if callee in _TAKE_A_DEVICE or (method == "to" and scan.survey.habits.imports_torch):
        return shapes.argument(call, 0, "device")
    is_of_torch = (callee.startswith("torch.") and not callee.startswith("torch.cuda.")) or method.startswith("new_")
    return shapes.argument(call, None, "device") if is_of_torch else None


def _is_from_gpu_list(node: cst.CSTNode) -> bool:
    return type(node) is cst.Subscript and conventions.names_gpu_index(syntax.last_name(node.value).removesuffix("s"))


def _is_index(scan: Scan, node: cst.CSTNode, given: cst.CSTNode) -> bool:
    name = syntax.last_name(node) if syntax.is_path(node) else ""
    is_rank = node is not given and name.lower() in ("rank", "local_rank")
    is_asked = syntax.method_of(node) == "get_device" and destinations.is_tensor(scan, syntax.receiver_of(node))
    is_setting = name in scan.survey.habits.gpu_numbers and shapes.is_setting(
        scan, node.value if type(node) is cst.Attribute else node
    )
    is_computed = (
        type(node) is cst.BinaryOperation
        and not any(isinstance(each, cst.BaseString) for each in scan.inside([node]) if not scan.flow.call_of(each))
        and (isinstance(node.operator, cst.Modulo | cst.FloorDivide) or syntax.is_number(node.right))
    )
    is_number = type(node) is cst.Integer or scan.callee(node) in _GIVE_NUMBERS or is_computed
    is_stand_in = (
        type(choice := scan.flow.parents[node]) is cst.IfExp and scan.callee(choice.body) == "torch.cuda.current_device"
    )
    return (is_number and not is_stand_in) or is_rank or is_asked or is_setting or _is_from_gpu_list(node)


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
