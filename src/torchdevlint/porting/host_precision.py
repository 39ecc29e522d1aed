"""Work on the host inside an `autocast` for the GPU. CUDA's left it in full precision, and the CPU's does not."""

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.porting import origins, precision, shapes, sides
from torchdevlint.porting.habits import plain_name
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import cuda

_HOST = ("np", "numpy", "math")


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if not isinstance(node, ir.Call | ir.Binary) or not _is_in_block(scan, node) or not precision.keeps_autocast(scan):
        return None
    if scan.callee(node) in cuda.AUTOCASTS and "torch.bfloat16" not in map(scan.qualified, node.descendants):
        if any(plain_name(each.value) not in _HOST for each in scan.program.named(ir.File.attributes, "exp")):
            problem = "leaves `exp` in half precision on the CPU, where it may overflow"
            return scan.doubt(node, problem, "call `.float()` first")
    worker = _worker(scan, node)
    if worker is None or sides.sides_of(scan, worker) != {sides.Side.HOST}:
        return None
    problem = "ran on the host in full precision, but the CPU's `autocast` reaches it"
    return scan.doubt(node, problem, "move it out of the block")


def _is_in_block(scan: Scan, node: ir.Instruction) -> bool:
    nearest = next((each for each in lookups.managers_around(node) if scan.callee(each) in cuda.AUTOCASTS), None)
    if type(nearest) is not ir.Call or ir.is_const(nearest.keywords.get("enabled"), False):
        return False
    return shapes.text_of(shapes.argument(nearest, 0, "device_type")) != "cpu"


def _worker(scan: Scan, node: ir.Call | ir.Binary) -> ir.Instruction | None:
    """The model that this calls, or an operand of this product."""
    if isinstance(node, ir.Binary):
        return node.left if node.operator == "@" else None
    if ir.name_of(node) in cuda.PRODUCTS and node.args and not scan.callee(node).startswith("numpy."):
        return node.args[-1 if scan.callee(node) == "torch.einsum" else 0].value
    made = (each for each in origins.of(scan, node.func) if type(each) is ir.Call)
    return node.func if any(shapes.makes_module(scan, each) for each in made) else None
