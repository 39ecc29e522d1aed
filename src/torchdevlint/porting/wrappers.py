"""What code counts on `DataParallel` for. Without CUDA it moves nothing, and a guard may leave it out."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import branches, guards, onward, sides
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.sides import Side
from torchdevlint.source import syntax


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if type(node) is not cst.Call or scan.callee(node) != "torch.nn.DataParallel" or not node.args:
        return None
    flow, uses = scan.flow, onward.uses_of(scan, node)
    if guards.is_for_cuda(scan, node):
        if any(_unwraps(scan, use) for use in uses):
            problem = "is left out without CUDA, but `.module` is read"
            return scan.obstacle(node, problem, "wrap the model on every machine", needs_cuda=False)
    calls = (call for use in uses if type(call := flow.parents[use]) is cst.Call)
    inputs = [sides.sides_of(scan, each) for call in calls for each in syntax.positional(call)[:1]]
    model = set().union(*(sides.sides_of(scan, each) for each in (node.args[0].value, *uses)))
    if ({Side.HOST} in inputs and Side.GPU in model) or ({Side.GPU} in inputs and model == {Side.HOST}):
        problem = "moves the model and its inputs only on CUDA"
        return scan.obstacle(node, problem, "move both yourself, for MPS and XPU", needs_cuda=False)
    return None


def _unwraps(scan: Scan, use: cst.CSTNode) -> bool:
    """Without a test for the wrapper, or for the machine."""
    tests = scan.inside(part for part, _ in branches.conditions(scan.flow, use))
    is_tested = any(syntax.last_name(each) in ("isinstance", "hasattr", "type") for each in tests)
    return scan.flow.attribute_on(use) == "module" and not is_tested and not guards.is_for_cuda(scan, use)
