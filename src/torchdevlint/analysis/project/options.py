"""Branches that the project never takes, since all of its calls give the tested option one of a few constants."""

from __future__ import annotations

from torchdevlint import ir
from torchdevlint.ir import branches
from torchdevlint.linker import Project, names, values

_DEEPEST = 8


def is_ruled_out(project: Project, node: ir.Instruction) -> bool:
    return any(project.remembered(_outcomes, test) == {not truth} for test, truth in branches.conditions(node))


def _outcomes(project: Project, test: ir.Instruction) -> set[bool]:
    match test:
        case ir.Compare("==" | "is" | "!=" | "is not" as operator, left, ir.Const(value)):
            return {(each.value == value) is (operator in ("==", "is")) for each in _constants(project, left)}
    return {bool(each.value) for each in _constants(project, test)}


def _constants(project: Project, node: ir.Instruction, depth: int = _DEEPEST) -> list[ir.Const]:
    """Empty if it may hold anything else. A script's own constants are there to be edited, and so do not count."""
    if type(node) is ir.Const:
        return [node] if depth < _DEEPEST else []
    found = [_constants(project, each, depth - 1) for each in _sources(project, node)] if depth else []
    return [each for some in found for each in some] if all(found) else []


def _sources(project: Project, node: ir.Instruction) -> list[ir.Instruction]:
    if type(node) is ir.Attribute and ir.class_of_self(node.value):
        stores = [each for each in project.attributes(node.name, node.file) if each.stored]
        is_plain = all(ir.class_of_self(each.value) and ir.assigned_to(each) for each in stores)
        return values.sources(project, node) if is_plain else []
    function = given.parent if (given := ir.parameter(node)) else None
    if type(function) is not ir.Function or function.name == "forward" or names.is_handed_around(project, function):
        return []
    spreads = (each.star for call in names.calls_of(project, function) for each in call.args)
    return [] if any(spreads) else values.sources(project, node)
