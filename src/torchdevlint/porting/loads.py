"""Checkpoints that are loaded to where they were saved from."""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import AddKeyword, Replace
from torchdevlint.porting import chooser, onward, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    callee = scan.callee(node)
    if type(node) is not cst.Call or callee not in cuda.LOADERS:
        return None
    site, given = scan.site(node), shapes.argument(node, cuda.LOADERS[callee], "map_location")
    if given is None and shapes.is_spread(node):
        problem = "may put tensors back on CUDA, since its spread arguments are not known"
        return scan.obstacle(node, problem, "make sure that they hold a `map_location`", needs_cuda=False)
    if given is None:
        return scan.rewrite(node, AddKeyword(site, "map_location", _location(scan, node)), needs_cuda=False)
    if type(given) is cst.Dict and any(shapes.is_cuda_name(each.value) for each in given.elements):
        return scan.obstacle(given, "maps tensors to CUDA", "give one device")
    values = scan.flow.values(given) if type(given) is cst.Name else [given]
    unset = [each for value in values for each in shapes.options(value) if _is_unset(scan, each)]
    if not unset:
        return None
    location = _location(scan, node)
    enclosed = f"({location})" if " " in location else location
    if type(given) is cst.Name:
        return scan.rewrite(node, Replace(site.at(given), f"{given.value} or {enclosed}"), needs_cuda=False)
    changes = (Replace(site.at(each), location if each is given else enclosed) for each in unset)
    return scan.rewrite(node, *changes, needs_cuda=False)


def _is_unset(scan: Scan, node: cst.CSTNode) -> bool:
    choice = scan.flow.parents[node]
    is_for_cuda = type(choice) is cst.IfExp and choice.body is node and scan.callee(choice.test) == cuda.PROBE
    return syntax.dotted(node) == "None" and not is_for_cuda


def _location(scan: Scan, load: cst.Call) -> str:
    """TorchScript archives and tensor subclasses take None or a device, and no function."""
    uses = [each for each in onward.uses_of(scan, load) if not _is_passed_along(scan, each)]
    if all(_is_copied(scan, each) for each in uses):
        return f'None if {cuda.PROBE}() else "cpu"'
    if scan.callee(load) == "torch.jit.load" or shapes.is_module(scan, load):
        is_on_gpu = scan.survey.habits.needs_cuda
        return f"None if {cuda.PROBE}() else " + (scan.best_device if is_on_gpu else '"cpu"')
    return f"{scan.helper(chooser.SAVED_LOCATION)}()"


def _is_passed_along(scan: Scan, node: cst.CSTNode) -> bool:
    targets = scan.flow.targets_of(node)
    is_named = bool(targets) and all(type(each) is cst.Name for each in targets)
    return is_named or type(scan.flow.parents[node]) is cst.Subscript


def _is_copied(scan: Scan, node: cst.CSTNode) -> bool:
    call = scan.flow.call_of(node)
    return call is not None and syntax.method_of(call) == "load_state_dict" and "assign" not in syntax.keywords(call)
