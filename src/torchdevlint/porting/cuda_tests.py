"""The ways to ask for CUDA, each with the edit that makes it ask for any accelerator."""

from __future__ import annotations

from typing import NamedTuple

import libcst as cst

from torchdevlint.fixes.codemods.changes import Change, KeepOnly, Replace
from torchdevlint.porting import branches, chooser, destinations, shapes
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_ACCELERATORS = '("cuda", "mps", "xpu")'
# The comparisons of a count that hold where there is a GPU, and those that hold where there is none.
_SOME = {(cst.GreaterThan, "0"), (cst.GreaterThanEqual, "1"), (cst.NotEqual, "0")}
_NONE = {(cst.Equal, "0"), (cst.LessThan, "1"), (cst.LessThanEqual, "0")}
_BIND_TIGHTER = (cst.Comparison, cst.ComparisonTarget, cst.BinaryOperation, cst.Attribute)


class CudaTest(NamedTuple):
    truth: bool  # its value on CUDA
    is_of_machine: bool  # and not of one tensor or device
    change: Change | None  # None where no other machine has a counterpart


def cuda_test(scan: Scan, node: cst.CSTNode) -> CudaTest | None:
    site = scan.site(node)
    if scan.callee(node) == cuda.PROBE:
        return CudaTest(True, True, Replace(site, f"{scan.helper(chooser.HAS_ACCELERATOR)}()"))
    # A count does not start CUDA, so neither may the test in its place.
    if _is_count(scan, node) and branches.sides_of(scan.flow, node):
        return CudaTest(True, True, Replace(site, f'{scan.best_device} != "cpu"'))
    match node:
        case cst.Comparison(comparisons=[only]) if _is_count(scan, node.left) and type(only.comparator) is cst.Integer:
            asked = (type(only.operator), only.comparator.value)
            if asked == (cst.Equal, "1"):
                return CudaTest(True, False, None)
            if asked in _SOME | _NONE:
                test = f'{scan.best_device} {"!=" if asked in _SOME else "=="} "cpu"'
                return CudaTest(asked in _SOME, True, Replace(site, test))
            return (
                CudaTest(True, True, None)
                if isinstance(only.operator, cst.GreaterThan | cst.GreaterThanEqual)
                else None
            )
        case cst.Comparison(comparisons=[only]) if (
            _may_be_count(scan, node.left) and type(only.comparator) is cst.Integer
        ):
            asked = (type(only.operator), only.comparator.value)
            return CudaTest(asked in _SOME, False, None) if asked in _SOME | _NONE else None
        case cst.Comparison(comparisons=[only]):
            return _comparison(scan, node, only)
        case cst.Attribute(attr=cst.Name(value="is_cuda")) if node not in scan.flow.stored and _may_be_tensor(
            scan, node.value
        ):
            return CudaTest(True, False, _on_accelerator(scan, node))
        case cst.Call(args=[_, kinds]) if scan.callee(node) == "builtins.isinstance":
            listed = [each.value for each in getattr(kinds.value, "elements", [kinds])]
            return CudaTest(True, False, None) if all(shapes.cuda_type(scan, each) for each in listed) else None
        case cst.Call(args=[only]) if syntax.method_of(node) == "startswith" and shapes.text_of(only.value) == "cuda":
            return CudaTest(True, False, Replace(site.at(only.value), _ACCELERATORS))
    return None


def _comparison(scan: Scan, node: cst.Comparison, only: cst.ComparisonTarget) -> CudaTest | None:
    site, operator = scan.site(node), type(only.operator)
    truth = operator in (cst.Equal, cst.In)
    among = "in" if truth else "not in"
    for name, other in ((only.comparator, node.left), (node.left, only.comparator)):
        if shapes.cuda_type(scan, name) and operator in (cst.Equal, cst.NotEqual):
            return CudaTest(truth, False, None)
        if operator in (cst.Equal, cst.NotEqual) and (
            spelled := shapes.device_object(scan, name) or shapes.text_of(name)
        ):
            if (cuda.parse_device(spelled) or ("",))[0] != "cuda":
                continue
            kinds = _ACCELERATORS.replace("cuda", spelled)
            test = f"{among} map(torch.device, {kinds})" if type(name) is cst.Call else f"{among} {kinds}"
            return CudaTest(truth, False, KeepOnly(site, site.at(other), "", f" {test}"))
    if shapes.text_of(node.left) == "cuda" and operator in (cst.In, cst.NotIn):
        inner = only.comparator
        is_text = (
            syntax.callee_path(inner) == "str"
            or conventions.names_device(syntax.last_name(inner))
            or syntax.last_name(inner) == "type"
        )
        change = KeepOnly(site, site.at(inner), "" if truth else "not ", f".startswith({_ACCELERATORS})")
        is_of_device = is_text and not (type(inner) is cst.Call and syntax.method_of(inner) == "type")
        return CudaTest(truth, False, change if is_of_device else None)
    return None


def _on_accelerator(scan: Scan, node: cst.Attribute) -> Change:
    whole, operator = scan.flow.parents[node], "not in"
    if type(whole) is not cst.UnaryOperation or type(whole.operator) is not cst.Not:
        whole, operator = node, "in"
    opening, closing = ("(", ")") if isinstance(scan.flow.parents[whole], _BIND_TIGHTER) else ("", "")
    return KeepOnly(
        scan.site(whole), scan.site(node.value), opening, f".device.type {operator} {_ACCELERATORS}{closing}"
    )


def _is_count(scan: Scan, node: cst.CSTNode) -> bool:
    is_read = type(node) is cst.Name and node not in scan.flow.stored and "device_count" in scan.file.index.called
    values = scan.flow.values(node) if is_read and type(node) is cst.Name else [node]
    return bool(values) and all(scan.callee(value) == cuda.COUNT for value in values)


def _may_be_count(scan: Scan, node: cst.CSTNode) -> bool:
    """An attribute to which this file gives the count, and other code may give anything."""
    is_read = type(node) is cst.Attribute and "device_count" in scan.file.index.called
    stores = (
        [each for each in scan.flow.attributes(syntax.last_name(node)) if each in scan.flow.stored] if is_read else []
    )
    values = (option for each in stores if (value := scan.flow.assigned_to(each)) for option in shapes.options(value))
    return any(scan.callee(value) == cuda.COUNT for value in values)


def _may_be_tensor(scan: Scan, node: cst.CSTNode) -> bool:
    """The project's own objects may have flags called `is_cuda`, and a packed sequence has no `device`."""
    survey, values = scan.survey, scan.flow.values(node) if type(node) is cst.Name else [node]
    if shapes.is_setting(scan, node) or any(".pack_" in scan.callee(value) for value in values):
        return False
    return not (survey.has_is_cuda_flag or survey.classes_with["is_cuda"]) or destinations.is_tensor(scan, node)
