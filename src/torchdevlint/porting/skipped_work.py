"""Work under a test for a GPU. A project that needed CUDA always took CUDA's side, and the CPU takes the other."""

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.ir import branches
from torchdevlint.porting import chooser, guards, obstacles, onward, shapes, sides
from torchdevlint.porting.cuda_tests import cuda_test
from torchdevlint.porting.guard_purposes import is_placement
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda, guarantees, operators, views

_NO_WORK = ("torch.cuda.", "torch.backends.", "torch.set_", "torch.device", "torch.nn.DataParallel", "builtins.", "gc.")


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    test = cuda_test(scan, node)
    if test and test.is_of_machine and not test.change:
        return None  # one GPU skips it too
    truth = test.truth if test else _truth_on_cuda(scan, node)
    if truth is None or not scan.program.needs_cuda:
        return None
    uses = onward.uses_of(scan, node)  # a flag may keep the answer
    if any(_is_data(scan, use) for use in uses):
        return scan.doubt(node, "picks out other values on the CPU", "keep the device in a flag")
    if test is None and any(_rejects_cpu(use, truth) for use in uses):
        return scan.doubt(node, "takes the CPU for a mistake", "drop the test")
    for found in filter(None, (branches.sides_of(use, truth) for use in uses)):
        inside = shapes.inside(found.then)
        if branches.stops(found.otherwise) or any(obstacles.calls_kernel(scan, each) for each in inside):
            continue
        if test and not test.change and any(is_placement(scan, each) for each in inside):
            continue  # it is listed as a guard
        done = {_work(scan, each) for each in inside} - {""}
        elsewhere = {_work(scan, each) for each in shapes.inside(found.otherwise)} - {""}
        if done != elsewhere:
            problem = "gives the CPU other work than CUDA" if elsewhere else "makes the CPU skip work that CUDA does"
            return scan.doubt(node, problem, "drop the test if CUDA's side runs anywhere")
    return None


def _truth_on_cuda(scan: Scan, node: ir.Instruction) -> bool | None:
    """For the tests that a port has written, and those that it has no need to change."""
    if scan.calls_helper(node, chooser.HAS_ACCELERATOR) or scan.callee(node) in cuda.NEEDED_CUDA_ONCE:
        return True
    flags = scan.program.gpu_flags  # one that this file sets is followed from there
    match node:
        case ir.Name(name, stored=False) if name in flags:
            return all(each.imported for each in ir.definitions(node)) or None
        case ir.Attribute(_, name) if name in flags and ir.is_path(node) and not lookups.stores(node.file, name):
            return True
        case ir.Attribute(_, "is_cpu"):
            return False
        case ir.Call(args=[_, ir.Argument(kind)]) if scan.callee(node) == "builtins.isinstance":
            return False if scan.qualified(kind).removeprefix("torch.") in operators.LEGACY_TYPES else None
        case ir.Compare(operator, ir.Call(ir.Attribute(name="get_device")), ir.Unary()):  # the CPU's index is -1
            return operator in ("!=", ">")
        case ir.Compare(operator, ir.Call(ir.Attribute(name="get_device")), index) if lookups.is_literal(index, int):
            return operator in (">=", "==")
        case ir.Compare("==" | "!=" as operator, left, other):
            is_cpu = all(_is_cpu(scan, each) for each in shapes.values_of(other))
            return operator == "!=" if is_cpu or ir.last_name(left) == ir.last_name(other) == "device" else None
    return guards.truth_on_accelerator(scan, node)


def _is_cpu(scan: Scan, device: ir.Instruction) -> bool:
    name = shapes.device_name(scan, device)
    return "cpu" in map(shapes.text_of, [name] if name is device else name.descendants)


def _is_data(scan: Scan, answer: ir.Instruction) -> bool:
    """It filters, indexes or is counted."""
    answer = answer.parent if type(answer.parent) is ir.Unary else answer
    if type(answer.parent) is ir.Index:
        return not any(is_placement(scan, each) for each in answer.statement.descendants)
    return answer in getattr(answer.parent, "tests", ()) or scan.taker(answer) == "builtins.int"


def _rejects_cpu(test: ir.Instruction, truth: bool) -> bool:
    """It stops the program there, or looks for what is there."""
    if not any(ir.last_name(each) == "is_cpu" or shapes.text_of(each) == "cpu" for each in test.descendants):
        return False
    if (found := branches.sides_of(test, truth)) is None:
        return type(test.parent) is ir.Comprehension and test.parent.kind == "generator"
    return found.is_demand or branches.stops(found.otherwise)


def _work(scan: Scan, node: ir.Instruction) -> str:
    """A word for what this computes or sets. Empty if it bears on no result."""
    match node:
        case ir.Attribute() if scan.qualified(node) == "torch.bfloat16":
            return "torch.bfloat16"
        case ir.Update() | ir.Binary() | ir.Call() | ir.Const() if shapes.is_reported(scan, node):
            return ""
        case ir.Const(number) if ir.is_number(node) and _is_setting(node):
            return repr(number)
        case ir.Update(operator) | ir.Binary(operator) if not shapes.formatted_index(node):
            return operator + "=" * (type(node) is ir.Update)
        case ir.Call(func, args):
            method, is_move = ir.method_of(node), sides.move_in(scan, node)
            if method in views.ADD_ONE and any(scan.calls_helper(each.value, chooser.BEST_DEVICE) for each in args):
                return ""  # it lists the devices that there are
            if (scan.callee(node) in guarantees.MAKERS and not is_move) or scan.calls_helper(func, chooser.TENSOR_TYPE):
                return "a tensor"  # each side has its own spelling
            is_idle = is_move or method in views.METHODS - {"detach"} or scan.calls_helper(node)
            return "" if is_idle or scan.callee(node).startswith(_NO_WORK) else ir.name_of(node)
    return ""


def _is_setting(number: ir.Instruction) -> bool:
    """It is assigned or chosen, and does not describe the machine."""
    chosen = shapes.chosen_in(number)
    is_kept = chosen is not number or bool(ir.targets_of(number))
    return is_kept and not any(map(conventions.names_machine_setting, shapes.receiving_names(chosen)))
