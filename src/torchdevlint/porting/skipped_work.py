"""Work under a test for a GPU. A project that needed CUDA always took CUDA's side, and the CPU takes the other."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import branches, chooser, guard_purposes, guards, obstacles, onward, shapes, sides
from torchdevlint.porting.cuda_tests import cuda_test
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, guarantees, views
from torchdevlint.source import syntax

_NO_WORK = ("torch.cuda.", "torch.backends.", "torch.set_", "torch.device", "torch.nn.DataParallel", "builtins.", "gc.")


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if not scan.survey.habits.needs_cuda or not isinstance(node, cst.Comparison | cst.Attribute | cst.Call):
        return None
    test = cuda_test(scan, node)
    if test and test.is_of_machine and not test.change:
        return None  # one GPU skips it too
    truth = test.truth if test else guards.truth_on_accelerator(scan, node)
    truth = True if scan.calls_helper(node, chooser.HAS_ACCELERATOR) else truth
    if truth is None:
        return None
    uses = onward.uses_of(scan, node)  # a flag may keep the answer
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


def _work(scan: Scan, node: cst.CSTNode) -> str:
    """A word for what this computes or sets. Empty if it bears on no result."""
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
    is_move = sides.move_in(scan, node) or syntax.method_of(node) in views.METHODS
    is_idle = is_move or scan.is_helper_call(node) or scan.callee(node).startswith(_NO_WORK)
    return "" if is_idle else scan.flow.name_of(node)


def _is_setting(scan: Scan, number: cst.CSTNode) -> bool:
    """It is assigned or chosen, and does not describe the machine."""
    chosen = shapes.chosen_in(scan, number)
    if chosen is number and not scan.flow.targets_of(number):
        return False
    return not any(map(conventions.names_machine_setting, shapes.receiving_names(scan, chosen)))
