"""Tests for CUDA. One that guards a placement is ported with it, or a Mac would get half a model on each device."""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import DropStatement, Replace, Unwrap
from torchdevlint.fixes.codemods.edits import can_build
from torchdevlint.ir import branches
from torchdevlint.ir.branches import Sides
from torchdevlint.porting import chooser, shapes
from torchdevlint.porting.cuda_tests import cuda_test
from torchdevlint.porting.guard_purposes import is_placement, is_ported, sets_flag
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda

_LONGEST_TRIAL = 3  # statements
_DROP = "drop the test if what follows runs anywhere"


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    test = cuda_test(scan, node)
    if test is None:
        return scan.obstacle(node, "stops the program on the CPU", _DROP) if _still_stops(scan, node) else None
    sides = branches.sides_of(node, test.truth)
    if sides and type(sides.holder) is ir.Choice and scan.callee(sides.then[0]) == "torch.cuda.current_device":
        if shapes.text_of(sides.otherwise[0]) == "cpu" and sides.is_whole_test:
            return scan.adjust(node, Replace(scan.site(sides.otherwise[0]), scan.best_device))
    stops = sides is not None and sides.is_whole_test and sides.is_demand
    if test.change and is_ported(scan, node, test):
        removal = _removal(scan, sides) if sides and stops and test.is_of_machine else None
        return scan.rewrite(node, removal) if removal else scan.adjust(node, test.change)
    if sides is None or (test.is_of_machine and test.change is None):
        return None  # what needs several GPUs has another branch
    if test.change is None and any(is_placement(scan, each) for each in shapes.inside(sides.then)):
        return scan.doubt(node, "is false on MPS and XPU, and guards a move", "test the device")
    return scan.obstacle(node, "stops the program without CUDA", _DROP) if stops else None


def _removal(scan: Scan, sides: Sides) -> DropStatement | Unwrap | None:
    """Code that stops without CUDA no longer has to."""
    holder, site = sides.holder, scan.site(sides.holder)
    if type(holder.parent) is not ir.Block or _is_caught(holder):
        return None
    if type(holder) is not ir.If or holder.orelse is None:
        return DropStatement(site, len(holder.parent.statements) == 1 and holder.parent is not scan.file.body)
    unwrap = Unwrap(site, site.at(sides.then[0].parent))
    return unwrap if type(holder.orelse) is ir.Block and can_build(unwrap) else None


def _still_stops(scan: Scan, node: ir.Instruction) -> bool:
    """One that could not be removed asks for any accelerator."""
    sides = branches.sides_of(node)
    if sides is None or not all(scan.calls_helper(each, chooser.HAS_ACCELERATOR) for each in shapes.values_of(node)):
        return False
    return sides.is_demand and (sides.is_whole_test or type(sides.holder) is ir.Assert) and not _is_caught(node)


def _is_caught(node: ir.Instruction) -> bool:
    return any(type(each) is ir.Try and each.handlers for each in node.ancestors)


def runs_only_on_cuda(scan: Scan, node: ir.Instruction) -> bool:
    """Whether a test that the port leaves alone keeps other machines from this code."""
    for part, truth in branches.conditions(node):
        if (test := cuda_test(scan, part)) and test.truth is truth and not is_ported(scan, part, test):
            # With several GPUs there is nothing to port, but a placement there reads like all the others.
            return test.change is not None or not is_placement(scan, node)
    return False


def is_for_cuda(scan: Scan, node: ir.Instruction) -> bool:
    """Whether the CPU never gets here, by any test for a GPU or of their number."""
    tests = shapes.inside(part for part, _ in branches.conditions(node))
    return is_guarded(scan, node) or cuda.COUNT in map(scan.callee, tests)


def is_tried(scan: Scan, node: ir.Instruction) -> bool:
    """Whether its failure is how the code learns that there is no GPU."""
    for attempt in node.ancestors if type(node) is ir.Call or ir.call_of(node) else ():
        if type(attempt) is ir.Try and attempt.body.holds(node) and len(attempt.body.statements) <= _LONGEST_TRIAL:
            around = shapes.inside([attempt.body, *attempt.handlers])
            return any(sets_flag(scan, each) for each in around if not each.holds(node))
    return False


def is_guarded(scan: Scan, node: ir.Instruction) -> bool:
    """Whether the code has asked for a GPU before it gets here. The `else` of a flag such as `no_cuda` has not."""
    for part, truth in branches.conditions(node):
        test = cuda_test(scan, part)
        has_flag = any(conventions.gpu_polarity(ir.last_name(each)) > 0 for each in part.descendants)
        if truth in (truth_on_accelerator(scan, part), test.truth if test else _says_yes(part) if has_flag else None):
            return True
    return False


def truth_on_accelerator(scan: Scan, test: ir.Instruction) -> bool | None:
    """For the comparisons that a port writes."""
    match test:
        case ir.Compare(operator, left, ir.Const("cpu")) if scan.calls_helper(left, chooser.BEST_DEVICE):
            return operator == "!="
        case ir.Compare(operator, _, ir.Collection(_, [_, ir.Const("mps"), ir.Const("xpu")])):
            return operator == "in"
    return None


def _says_yes(test: ir.Instruction) -> bool:
    """The truth of a test of a flag or an index when that asks for a GPU."""
    match test:
        case ir.Compare("==" | "is" | "!=" | "is not" as operator, _, other):
            means_none = ir.is_const(other, None, False, "cpu") or type(other) is ir.Unary
            return (operator in ("==", "is")) is not means_none
    return type(test) is not ir.Compare or test.operator not in ("<", "<=", "")
