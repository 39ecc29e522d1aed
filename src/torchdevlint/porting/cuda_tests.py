"""The ways to ask for CUDA, each with the edit that makes it ask for any accelerator."""

from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import Change, KeepOnly, Replace
from torchdevlint.fixes.proofs import lookups
from torchdevlint.ir import branches
from torchdevlint.porting import destinations, holders, shapes
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, cuda

_ACCELERATORS = '("cuda", "mps", "xpu")'
# The comparisons of a count that tell whether there is a GPU, each with its truth if there is.
_FOR_ANY = {(">", 0): True, (">=", 1): True, ("!=", 0): True, ("==", 0): False, ("<", 1): False, ("<=", 0): False}


class CudaTest(NamedTuple):
    truth: bool  # its value on CUDA
    is_of_machine: bool  # and not of one tensor or device
    change: Change | None  # None where no other machine has a counterpart


def cuda_test(scan: Scan, node: ir.Instruction) -> CudaTest | None:
    if scan.callee(node) == cuda.PROBE:
        return CudaTest(True, True, Replace(scan.site(node), scan.has_accelerator))
    if _is_count(scan, node) and branches.sides_of(node):
        return _of_count(scan, node, ">", 0)
    match node:
        case ir.Compare(operator, left, ir.Const(number) as right) if lookups.is_literal(right, int):
            if _is_count(scan, left):
                return _of_count(scan, node, operator, number)
            if (operator, number) in _FOR_ANY and _may_be_count(scan, left):
                return CudaTest(_FOR_ANY[operator, number], False, None)
        case ir.Compare("==" | "!="):
            return _equality(scan, node)
        case ir.Compare("in" | "not in" as operator, left, text) if shapes.text_of(left) == "cuda":
            name, truth = ir.last_name(text), operator == "in"
            is_text = ir.callee_path(text) == "str" or conventions.names_device(name) or name == "type"
            before, after = "" if truth else "not ", f".startswith({_ACCELERATORS})"
            change = KeepOnly(scan.site(node), scan.site(text), before, after)
            return CudaTest(truth, False, change if is_text and ir.method_of(text) != "type" else None)
        case ir.Attribute(owner, "is_cuda", stored=False) if _may_be_tensor(scan, owner):
            return CudaTest(True, False, _on_accelerator(scan, node))
        case ir.Call(args=[_, ir.Argument(kinds)]) if scan.callee(node) == "builtins.isinstance":
            if all(shapes.cuda_type(scan, each) for each in getattr(kinds, "elements", [kinds])):
                return CudaTest(True, False, None)
        case ir.Call(ir.Attribute(name="startswith"), [ir.Argument(start)]) if shapes.text_of(start) == "cuda":
            return CudaTest(True, False, Replace(scan.site(start), _ACCELERATORS))
    return None


def _of_count(scan: Scan, node: ir.Instruction, operator: str, number: int) -> CudaTest | None:
    """A count does not start CUDA, so neither may the test in its place."""
    if (truth := _FOR_ANY.get((operator, number))) is not None:
        return CudaTest(truth, True, Replace(scan.site(node), f'{scan.best_device} {"!=" if truth else "=="} "cpu"'))
    if (operator, number) == ("==", 1):
        return CudaTest(True, False, None)
    return CudaTest(True, True, None) if operator in (">", ">=") else None


def _equality(scan: Scan, node: ir.Compare) -> CudaTest | None:
    truth = node.operator == "=="
    for name, other in ((node.right, node.left), (node.left, node.right)):
        if shapes.cuda_type(scan, name):
            return CudaTest(truth, False, None)
        if shapes.is_cuda_name(spelled := shapes.device_name(scan, name)):
            kinds = _ACCELERATORS.replace("cuda", shapes.text_of(spelled))
            test = f" {'in' if truth else 'not in'} {kinds if spelled is name else f'map(torch.device, {kinds})'}"
            return CudaTest(truth, False, KeepOnly(scan.site(node), scan.site(other), "", test))
    return None


def _on_accelerator(scan: Scan, node: ir.Attribute) -> Change:
    is_negated = type(node.parent) is ir.Unary and node.parent.operator == "not"
    whole, operator = (node.parent, "not in") if is_negated else (node, "in")
    opening, closing = ("(", ")") if isinstance(whole.parent, ir.Compare | ir.Binary | ir.Attribute) else ("", "")
    test = f".device.type {operator} {_ACCELERATORS}"
    return KeepOnly(scan.site(whole), scan.site(node.value), opening, test + closing)


def _is_count(scan: Scan, node: ir.Instruction) -> bool:
    if node.stored or "device_count" not in scan.file.usage.called:
        return False
    return all(scan.callee(each) == cuda.COUNT for each in shapes.values_of(node))


def _may_be_count(scan: Scan, node: ir.Instruction) -> bool:
    """An attribute to which this file gives the count, and other code may give anything."""
    values = filter(None, holders.stored_values(node)) if type(node) is ir.Attribute else ()
    return any(scan.callee(each) == cuda.COUNT for value in values for each in shapes.options(value))


def _may_be_tensor(scan: Scan, node: ir.Instruction) -> bool:
    """The project's own objects may have flags called `is_cuda`, and a packed sequence has no `device`."""
    if shapes.is_setting(scan, node) or any(".pack_" in scan.callee(each) for each in shapes.values_of(node)):
        return False
    has_flag = scan.program.has(_is_own_flag, "is_cuda", "cuda") or scan.program.classes_with("is_cuda")
    return not has_flag or destinations.is_tensor(scan, node)


def _is_own_flag(node: ir.Instruction) -> bool:
    match node:
        case ir.Attribute(_, "is_cuda", stored=True) | ir.Argument(_, "is_cuda"):
            return True
    return ir.string_of(node) in ("is_cuda", "--is_cuda", "--is-cuda")
