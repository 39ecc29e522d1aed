"""Work under a test for a GPU. A project that needed CUDA always took CUDA's side, and the CPU takes the other."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import branches, chooser, guard_purposes, guards, obstacles, onward, shapes, sides
from torchdevlint.porting.cuda_tests import cuda_test
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda, guarantees, operators, views
from torchdevlint.source import syntax

_TESTS = (cst.Comparison, cst.Attribute, cst.Call, cst.Name)
_HALVES = ("torch.bfloat16",)
_NO_WORK = ("torch.cuda.", "torch.backends.", "torch.set_", "torch.device", "torch.nn.DataParallel", "builtins.", "gc.")


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if not scan.survey.habits.needs_cuda or not isinstance(node, _TESTS):
        return None
    test = cuda_test(scan, node)
    if test and test.is_of_machine and not test.change:
        return None  # one GPU skips it too
    truth = test.truth if test else _truth_on_cuda(scan, node)
    if truth is None:
        return None
    uses = onward.uses_of(scan, node)  # a flag may keep the answer
    if any(_is_data(scan, use) for use in uses):
        return scan.obstacle(node, "picks out other values on the CPU", "keep the device in a flag", needs_cuda=False)
    if test is None and any(_rejects_cpu(scan, use, truth) for use in uses):
        return scan.obstacle(node, "takes the CPU for a mistake", "drop the test", needs_cuda=False)
    for found in filter(None, (branches.sides_of(scan.flow, use) for use in uses)):
        on_cuda, elsewhere = (found.then, found.otherwise) if truth else (found.otherwise, found.then)
        inside = scan.inside(on_cuda)
        if branches.stops(scan.flow, elsewhere) or any(obstacles.calls_kernel(scan, each) for each in inside):
            continue
        if test and not test.change and any(guard_purposes.is_placement(scan, each) for each in inside):
            continue  # it is listed as a guard
        done, done_elsewhere = (
            {_work(scan, each) for each in scan.inside(side)} - {""} for side in (on_cuda, elsewhere)
        )
        if done != done_elsewhere:
            problem = (
                "gives the CPU other work than CUDA" if done_elsewhere else "makes the CPU skip work that CUDA does"
            )
            return scan.obstacle(node, problem, "drop the test if CUDA's side runs anywhere", needs_cuda=False)
    return None


def _truth_on_cuda(scan: Scan, node: cst.CSTNode) -> bool | None:
    """For the tests that a port has written, and those that it has no need to change."""
    if scan.calls_helper(node, chooser.HAS_ACCELERATOR) or _is_flag_from_elsewhere(scan, node):
        return True
    if scan.callee(node) in cuda.NEEDED_CUDA_ONCE:
        return True
    if type(node) is cst.Call and scan.callee(node) == "builtins.isinstance" and len(node.args) == 2:
        return False if scan.qualified(node.args[1].value).removeprefix("torch.") in operators.LEGACY_TYPES else None
    if type(node) is not cst.Comparison:
        return False if type(node) is cst.Attribute and node.attr.value == "is_cpu" else None
    operator, other = type(node.comparisons[0].operator), node.comparisons[0].comparator
    if syntax.method_of(node.left) == "get_device" and isinstance(other, cst.Integer | cst.UnaryOperation):
        is_of_cpu = type(other) is cst.UnaryOperation  # its index is -1
        return operator in ((cst.NotEqual, cst.GreaterThan) if is_of_cpu else (cst.GreaterThanEqual, cst.Equal))
    is_cpu = all(_is_cpu(scan, each) for each in shapes.values_of(scan, other))
    are_devices = syntax.last_name(node.left) == syntax.last_name(other) == "device"
    if (is_cpu or are_devices) and operator in (cst.Equal, cst.NotEqual):
        return operator is cst.NotEqual
    return guards.truth_on_accelerator(scan, node)


def _is_cpu(scan: Scan, device: cst.CSTNode) -> bool:
    is_made = type(device) is cst.Call and scan.callee(device) == "torch.device" and len(device.args) == 1
    return any(shapes.text_of(each) == "cpu" for each in (scan.inside([device]) if is_made else [device]))


def _is_data(scan: Scan, answer: cst.CSTNode) -> bool:
    """It filters, indexes or is counted."""
    if type(scan.flow.parents[answer]) is cst.UnaryOperation:
        answer = scan.flow.parents[answer]
    if type(parent := scan.flow.parents[answer]) is cst.Index:
        return not any(guard_purposes.is_placement(scan, each) for each in scan.inside([scan.flow.statement(answer)]))
    return type(parent) is cst.CompIf or scan.callee(scan.flow.call_of(answer)) == "builtins.int"


def _rejects_cpu(scan: Scan, test: cst.CSTNode, truth: bool) -> bool:
    """It stops the program there, or looks for what is there."""
    if not any(syntax.last_name(each) == "is_cpu" or shapes.text_of(each) == "cpu" for each in scan.inside([test])):
        return False
    if (found := branches.sides_of(scan.flow, test)) is None:
        return type(scan.flow.parents[test]) is cst.GeneratorExp
    if type(found.holder) is cst.Assert:
        return truth is (found.holder.test is test)
    return branches.stops(scan.flow, found.otherwise if truth else found.then)


def _is_flag_from_elsewhere(scan: Scan, node: cst.CSTNode) -> bool:
    """Within its own file a flag is followed from where it is set."""
    name = syntax.last_name(node)
    if not syntax.is_path(node) or name not in scan.survey.habits.gpu_flags or node in scan.flow.stored:
        return False
    if type(node) is cst.Name:
        return all(each.imported for each in scan.flow.definitions(node))
    return not any(each in scan.flow.stored for each in scan.flow.attributes(name))


def _work(scan: Scan, node: cst.CSTNode) -> str:
    """A word for what this computes or sets. Empty if it bears on no result."""
    if type(node) is cst.Attribute and scan.qualified(node) in _HALVES:
        return scan.qualified(node)
    if not isinstance(node, cst.AugAssign | cst.BinaryOperation | cst.Call | cst.Integer | cst.Float):
        return ""
    calls = [each for each in (node, *scan.flow.ancestors(node)) if type(each) is cst.Call]
    if any(
        conventions.names_report(scan.flow.name_of(each)) or scan.callee(each).startswith("torch.cuda.")
        for each in calls
    ):
        return ""
    if isinstance(node, cst.Integer | cst.Float):
        return node.value if _is_setting(scan, node) else ""
    if not isinstance(node, cst.Call):
        return "" if shapes.formatted_index(node) else type(node.operator).__name__
    if syntax.method_of(node) in views.ADD_ONE and any(
        scan.calls_helper(each.value, chooser.BEST_DEVICE) for each in node.args
    ):
        return ""  # it lists the devices that there are
    is_maker = scan.callee(node) in guarantees.MAKERS and not sides.move_in(scan, node)
    if is_maker or scan.calls_helper(node.func, chooser.TENSOR_TYPE):
        return "a tensor"  # each side has its own spelling
    is_move = sides.move_in(scan, node) or syntax.method_of(node) in views.METHODS - {"detach"}
    is_idle = is_move or scan.is_helper_call(node) or scan.callee(node).startswith(_NO_WORK)
    return "" if is_idle else scan.flow.name_of(node)


def _is_setting(scan: Scan, number: cst.CSTNode) -> bool:
    """It is assigned or chosen, and does not describe the machine."""
    chosen = shapes.chosen_in(scan, number)
    if chosen is number and not scan.flow.targets_of(number):
        return False
    return not any(map(conventions.names_machine_setting, shapes.receiving_names(scan, chosen)))
