"""Whether calling `is_available` changes only runs that failed."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs.failures import may_be_caught, runs_unseen_code
from torchdevlint.flow.tree import descendants
from torchdevlint.fixes.proofs import objects, tensors
from torchdevlint.semantics import guarantees
from torchdevlint.source import syntax


def calling_is_safe(probe: Site) -> bool:
    """The call differs only without CUDA, and there the branch that was always taken surely failed."""
    flow, node = flow_of(probe.fragment), probe.node
    branch = flow.parents[node]
    if flow.qualified(node) != "torch.cuda.is_available" or not isinstance(branch, cst.If | cst.IfExp):
        return False
    first = branch.body
    if (
        type(branch) is cst.If
        and type(branch.orelse) is not cst.Else
        and any(part in flow.bindings for part in descendants(first))
    ):
        return False  # the name would be unbound without a GPU
    for part in descendants(branch.body):
        for placement in _placements_on_cuda(flow, part, branch):
            if flow.runs_with(first, part) and flow.runs_with(part, placement):
                if not may_be_caught(flow, placement) and not runs_unseen_code(flow, node, placement):
                    return True
    return False


def _placements_on_cuda(flow: Flow, node: cst.CSTNode, branch: cst.If | cst.IfExp) -> Iterator[cst.CSTNode]:
    if syntax.method_of(node) == "cuda" and _holds_tensors(flow, syntax.receiver_of(node)):
        yield node
    elif type(node) is cst.SimpleString and node.raw_value.partition(":")[0] == "cuda":
        yield from _placements_with(flow, node, branch)


def _placements_with(flow: Flow, device: cst.CSTNode, branch: cst.If | cst.IfExp) -> Iterator[cst.CSTNode]:
    """The calls that put a tensor on this device, when the branch has been taken."""
    for use in flow.uses(branch if device is branch.body else device):
        call = flow.call_of(use)
        if type(use) is cst.Name and not _is_from(flow, use, device, branch):
            continue
        if call and flow.callee(call) == "torch.device":
            yield from _placements_with(flow, call, branch)
        elif call and _places(flow, call, use):
            yield call


def _places(flow: Flow, call: cst.Call, device: cst.CSTNode) -> bool:
    if syntax.method_of(call) == "to":
        return _holds_tensors(flow, syntax.receiver_of(call))
    return flow.callee(call) in guarantees.MAKERS and syntax.keywords(call).get("device") is device


def _is_from(flow: Flow, name: cst.Name, device: cst.CSTNode, branch: cst.If | cst.IfExp) -> bool:
    """No other assignment comes between the branch's own and this read."""
    others = [each for each in flow.definitions(name) if each.holder is not flow.statement(device)]
    in_else = (branch.orelse is not None and flow.holds(branch.orelse, each.since) for each in others)
    return all(
        each.region and (each.since < flow.start(branch) or is_else)
        for each, is_else in zip(others, in_else, strict=True)
    )


def _holds_tensors(flow: Flow, node: cst.CSTNode) -> bool:
    """A module without weights moves anywhere."""
    is_layer = type(node) is not cst.Attribute and objects.layer_kinds(flow, node) & guarantees.PROJECTIONS
    return bool(is_layer or tensors.tensors_in(flow).sure(node))
