"""What code counts on `DataParallel` for. Without CUDA it moves nothing, and a guard may leave it out."""

from torchdevlint import ir
from torchdevlint.ir import branches
from torchdevlint.porting import guards, onward, shapes, sides
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.porting.sides import Side


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if type(node) is not ir.Call or scan.callee(node) != "torch.nn.DataParallel" or not node.args:
        return None
    uses = onward.uses_of(scan, node)
    if guards.is_for_cuda(scan, node) and any(_unwraps(scan, use) for use in uses):
        return scan.doubt(node, "is left out without CUDA, but `.module` is read", "wrap the model on every machine")
    calls = (use.parent for use in uses if type(use.parent) is ir.Call)
    inputs = [sides.sides_of(scan, each) for call in calls for each in call.positional[:1]]
    model = set().union(*(sides.sides_of(scan, each) for each in (node.args[0].value, *uses)))
    if ({Side.HOST} in inputs and Side.GPU in model) or ({Side.GPU} in inputs and model == {Side.HOST}):
        return scan.doubt(node, "moves the model and its inputs only on CUDA", "move both yourself, for MPS and XPU")
    return None


def _unwraps(scan: Scan, use: ir.Instruction) -> bool:
    """Without a test for the wrapper, or for the machine."""
    tests = shapes.inside(part for part, _ in branches.conditions(use))
    is_tested = any(ir.last_name(each) in ("isinstance", "hasattr", "type") for each in tests)
    return ir.attribute_on(use) == "module" and not is_tested and not guards.is_for_cuda(scan, use)
