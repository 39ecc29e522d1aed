"""Work under a test for a GPU. In a project that needed CUDA it always ran, and on the CPU it no longer does."""

from __future__ import annotations

import libcst as cst

from torchdevlint.porting import branches, chooser, guard_purposes, guards, obstacles, sides
from torchdevlint.porting.cuda_tests import cuda_test
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, views
from torchdevlint.source import syntax

_NO_WORK = ("torch.cuda.", "torch.backends.", "torch.set_", "torch.device", "torch.nn.DataParallel", "builtins.", "gc.")


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    if not scan.survey.habits.needs_cuda or not isinstance(node, cst.Comparison | cst.Attribute | cst.Call):
        return None
    test, found = cuda_test(scan, node), branches.sides_of(scan.flow, node)
    if test and test.is_of_machine and not test.change:
        return None  # one GPU skips it too
    truth = test.truth if test else guards.truth_on_accelerator(scan, node)
    truth = True if scan.calls_helper(node, chooser.HAS_ACCELERATOR) else truth
    if truth is None or found is None or type(found.holder) is not cst.If or found.holder.orelse:
        return None
    on_cuda, elsewhere = (found.then, found.otherwise) if truth else (found.otherwise, found.then)
    inside = scan.inside(on_cuda)
    if branches.stops(scan.flow, elsewhere) or any(obstacles.calls_kernel(scan, each) for each in inside):
        return None
    if test and not test.change and any(guard_purposes.is_placement(scan, each) for each in inside):
        return None  # it is listed as a guard
    if not any(_is_work(scan, each) for each in inside):
        return None
    return scan.obstacle(
        node, "makes the CPU skip work that CUDA does", "drop the test if it runs anywhere", needs_cuda=False
    )


def _is_work(scan: Scan, node: cst.CSTNode) -> bool:
    if not isinstance(node, cst.AugAssign | cst.BinaryOperation | cst.Call):
        return False
    calls = [each for each in (node, *scan.flow.ancestors(node)) if type(each) is cst.Call]
    if any(
        conventions.names_report(scan.flow.name_of(each)) or scan.callee(each).startswith("torch.cuda.")
        for each in calls
    ):
        return False
    if type(node) is not cst.Call:
        return True
    if syntax.method_of(node) in views.ADD_ONE and any(
        scan.calls_helper(each.value, chooser.BEST_DEVICE) for each in node.args
    ):
        return False  # it lists the devices that there are
    is_move = sides.move_in(scan, node) or syntax.method_of(node) in views.METHODS
    return not (is_move or scan.is_helper_call(node) or scan.callee(node).startswith(_NO_WORK))
