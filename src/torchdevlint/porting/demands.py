"""Tests that a port can drop: those that stop the program without CUDA."""

from __future__ import annotations

import libcst as cst

from torchdevlint.fixes.codemods.changes import DropStatement, Unwrap
from torchdevlint.fixes.codemods.edits import can_build
from torchdevlint.porting import branches, chooser
from torchdevlint.porting.branches import Sides
from torchdevlint.porting.cuda_tests import cuda_test
from torchdevlint.porting.scan import Place, Scan


def left_standing(scan: Scan, node: cst.CSTNode) -> Place | None:
    """One that could not be removed asks for any accelerator, and still stops on the CPU."""
    sides = branches.sides_of(scan.flow, node) if isinstance(node, cst.Name | cst.Call) else None
    values = scan.flow.values(node) if sides and type(node) is cst.Name else [node]
    if sides is None or not values or not all(scan.calls_helper(each, chooser.HAS_ACCELERATOR) for each in values):
        return None
    if type(sides.holder) is cst.Assert:
        stops = (node, True) in branches.parts(sides.holder.test, True)
    else:
        stops = sides.is_whole_test and is_demand(scan, sides)
    if not stops or _is_caught(scan, sides.holder):
        return None
    return scan.obstacle(node, "stops the program on the CPU", "drop the test if what follows runs anywhere")


def _is_caught(scan: Scan, statement: cst.CSTNode) -> bool:
    return any(type(each) is cst.Try and each.handlers for each in scan.flow.ancestors(statement))


def is_demand(scan: Scan, sides: Sides) -> bool:
    holder = sides.holder
    if type(holder) is cst.Assert:
        tests = ((cuda_test(scan, part), truth) for part, truth in branches.parts(holder.test, True))
        return any(test and test.truth is truth for test, truth in tests)
    is_own_block = bool(sides.otherwise) and holder in scan.flow.ancestors(sides.otherwise[0])
    return is_own_block and branches.stops(scan.flow, sides.otherwise)


def without_test(scan: Scan, node: cst.CSTNode, sides: Sides) -> Place | None:
    """Code that stops without CUDA no longer has to."""
    flow, holder, site = scan.flow, sides.holder, scan.site(sides.holder)
    if type(holder) is cst.IfExp or _is_caught(scan, holder) or type(flow.parents[holder]) is cst.If:
        return None
    is_alone = len(branches.siblings(flow, holder)) == 1 and flow.parents[holder] is not flow.root
    if not is_demand(scan, sides):
        return None
    if type(holder) is not cst.If or holder.orelse is None:
        return scan.rewrite(node, DropStatement(site, is_alone))
    unwrap = Unwrap(site, site.at(flow.parents[sides.then[0]]))
    return scan.rewrite(node, unwrap) if type(holder.orelse) is cst.Else and can_build(unwrap) else None
