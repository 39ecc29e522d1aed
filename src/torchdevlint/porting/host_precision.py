"""Work on the host inside an `autocast` for the GPU. CUDA's left it in full precision, and the CPU's does not."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import origins, shapes, sides
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda
from torchdevlint.source import syntax


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    habits = scan.survey.habits
    if not habits.runs_only_on_cuda or habits.has_recurrent_layer or not _is_in_block(scan, node):
        return None
    if habits.has_exponential and scan.callee(node) in cuda.AUTOCASTS and _may_be_half(scan, node):
        problem = "leaves `exp` in half precision on the CPU, where it may overflow"
        return scan.obstacle(node, problem, "call `.float()` first", needs_cuda=False)
    worker = _worker(scan, node)
    if worker is None or sides.sides_of(scan, worker) != {sides.Side.HOST}:
        return None
    problem = "ran on the host in full precision, but the CPU's `autocast` reaches it"
    return scan.obstacle(node, problem, "move it out of the block", needs_cuda=False)


def _is_in_block(scan: Scan, node: cst.CSTNode) -> bool:
    items = (item.item for block in scan.flow.ancestors(node) if type(block) is cst.With for item in block.items)
    nearest = next((each for each in items if scan.callee(each) in cuda.AUTOCASTS), None)
    return (
        type(nearest) is cst.Call
        and syntax.dotted(syntax.keywords(nearest).get("enabled")) != "False"
        and shapes.text_of(shapes.argument(nearest, 0, "device_type")) != "cpu"
    )


def _may_be_half(scan: Scan, block: cst.CSTNode) -> bool:
    return not any(scan.qualified(each) == "torch.bfloat16" for each in scan.inside([block]))


def _worker(scan: Scan, node: cst.CSTNode) -> cst.CSTNode | None:
    """The model that this calls, or an operand of this product."""
    if type(node) is cst.BinaryOperation and type(node.operator) is cst.MatrixMultiply:
        return node.left
    if type(node) is not cst.Call:
        return None
    if scan.flow.name_of(node) in cuda.PRODUCTS and node.args and not scan.callee(node).startswith("numpy."):
        return node.args[-1 if scan.callee(node) == "torch.einsum" else 0].value
    made = (each for each in origins.of(scan, node.func) if type(each) is cst.Call)
    is_model = any(shapes.is_layer(scan, each) or scan.flow.name_of(each) in scan.survey.modules for each in made)
    return node.func if is_model else None
