"""Branches that the project never takes, since all of its calls give the tested option one of a few constants."""

from __future__ import annotations

from torchdevlint import ir
from torchdevlint.linker import Project, names, values

_DEEPEST = 8


def is_ruled_out(project: Project, node: ir.Instruction) -> bool:
    around = (each for each in node.ancestors if isinstance(each, ir.If | ir.Choice) and not each.test.holds(node))
    return any(project.remembered(_outcome, each.test) is (not each.body.holds(node)) for each in around)


def _outcome(project: Project, test: ir.Instruction) -> bool | None:
    """None if it may go either way."""
    match test:
        case ir.Unary("not", operand):
            outcomes = {None if (inner := _outcome(project, operand)) is None else not inner}
        case ir.Logic(operator, left, right):
            outcomes = {_outcome(project, left), _outcome(project, right)}
            outcomes = outcomes & {operator == "or"} or outcomes
        case ir.Compare("==" | "is" | "!=" | "is not" as operator, left, ir.Const(value)):
            outcomes = {(each.value == value) is (operator in ("==", "is")) for each in _constants(project, left)}
        case _:
            outcomes = {bool(each.value) for each in _constants(project, test)}
    return outcomes.pop() if len(outcomes) == 1 else None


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
