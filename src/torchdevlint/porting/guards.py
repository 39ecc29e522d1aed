"""Tests for CUDA. One that guards a placement is ported with it, or a Mac would get half a model on each device."""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import Replace
from torchdevlint.flow.tree import descendants
from torchdevlint.porting import (
    branches,
    chooser,
    demands,
    guard_purposes,
    shapes,
)
from torchdevlint.porting.cuda_tests import cuda_test
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_LONGEST_TRIAL = 3  # statements


def read(scan: Scan, node: cst.CSTNode) -> Place | None:
    test = cuda_test(scan, node)
    if test is None:
        return demands.left_standing(scan, node)
    sides = guard_purposes.sides_on_cuda(scan, node, test)
    if sides and type(sides.holder) is cst.IfExp and scan.callee(sides.then[0]) == "torch.cuda.current_device":
        if shapes.text_of(sides.otherwise[0]) == "cpu" and sides.is_whole_test:
            return scan.rewrite(node, Replace(scan.site(sides.otherwise[0]), scan.best_device), needs_cuda=False)
    if test.change and guard_purposes.is_ported(scan, node, test):
        is_whole = sides and test.is_of_machine and sides.is_whole_test
        simpler = demands.without_test(scan, node, sides) if sides and is_whole else None
        return simpler or scan.rewrite(node, test.change, needs_cuda=False)
    if sides is None or (test.is_of_machine and test.change is None):
        return None  # what needs several GPUs has another branch
    if test.change is None and any(guard_purposes.is_placement(scan, each) for each in scan.inside(sides.then)):
        return scan.obstacle(node, "is false on MPS and XPU, and guards a move", "test the device", needs_cuda=False)
    if sides.is_whole_test and demands.is_demand(scan, sides):
        return scan.obstacle(node, "stops the program without CUDA", "drop the test if what follows runs anywhere")
    return None


def runs_only_on_cuda(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether a test that the port leaves alone keeps other machines from this code."""
    for part, truth in branches.conditions(scan.flow, node):
        test = cuda_test(scan, part)
        if test and test.truth is truth and not (test.change and guard_purposes.is_ported(scan, part, test)):
            # With several GPUs there is nothing to port, but a placement there reads like all the others.
            return test.change is not None or not guard_purposes.is_placement(scan, node)
    return False


def is_for_cuda(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether the CPU never gets here, by any test for a GPU or of their number."""
    tests = scan.inside(part for part, _ in branches.conditions(scan.flow, node))
    return is_guarded(scan, node) or any(scan.callee(each) == cuda.COUNT for each in tests)


def is_tried(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether its failure is how the code learns that there is no GPU."""
    for block in scan.flow.ancestors(node) if type(node) is cst.Call or scan.flow.call_of(node) else ():
        attempt = scan.flow.parents.get(block)
        if type(attempt) is cst.Try and block is attempt.body and len(branches.statements(block)) <= _LONGEST_TRIAL:
            return any(
                guard_purposes.sets_flag(scan, each)
                for each in scan.inside([block, *attempt.handlers])
                if not scan.flow.holds(each, scan.flow.start(node))
            )
    return False


def is_guarded(scan: Scan, node: cst.CSTNode) -> bool:
    """Whether the code has asked for a GPU before it gets here. The `else` of a flag such as `no_cuda` has not."""
    for part, truth in branches.conditions(scan.flow, node):
        test = cuda_test(scan, part)
        names = (
            syntax.last_name(each)
            for each in descendants(part)
            if isinstance(each, cst.Name | cst.Attribute | cst.Subscript)
        )
        if truth_on_accelerator(scan, part) is truth:
            return True
        if (
            test.truth is truth
            if test
            else _says_yes(part) is truth and any(conventions.gpu_polarity(name) > 0 for name in names)
        ):
            return True
    return False


def truth_on_accelerator(scan: Scan, test: cst.CSTNode) -> bool | None:
    """For the comparisons that a port writes."""
    if type(test) is not cst.Comparison:
        return None
    operator, other = type(test.comparisons[0].operator), test.comparisons[0].comparator
    if scan.calls_helper(test.left, chooser.BEST_DEVICE) and shapes.text_of(other) == "cpu":
        return operator is cst.NotEqual
    kinds = [shapes.text_of(each.value) for each in getattr(other, "elements", ())]
    return operator is cst.In if kinds[1:] == ["mps", "xpu"] else None


def _says_yes(test: cst.CSTNode) -> bool:
    """The truth of a test of a flag or an index when that asks for a GPU."""
    if type(test) is not cst.Comparison:
        return True
    operator, other = type(test.comparisons[0].operator), test.comparisons[0].comparator
    if operator not in (cst.Equal, cst.Is, cst.NotEqual, cst.IsNot):
        return operator not in (cst.LessThan, cst.LessThanEqual)
    means_none = (
        syntax.dotted(other) in ("None", "False") or type(other) is cst.UnaryOperation or shapes.text_of(other) == "cpu"
    )
    return (operator in (cst.Equal, cst.Is)) is not means_none
