"""Which code a test guards."""

from collections.abc import Iterator
from typing import NamedTuple

from torchdevlint.ir import instructions as ir
from torchdevlint.ir.dominance import ENDS_PROCESS
from torchdevlint.ir.patterns import name_of

Branching = ir.If | ir.Choice | ir.Assert


class Sides(NamedTuple):
    holder: Branching
    then: list[ir.Instruction]  # what may run only if the expression is true
    otherwise: list[ir.Instruction]
    is_whole_test: bool
    is_demand: bool  # the program stops unless the expression is true


def sides_of(node: ir.Instruction, truth: bool = True) -> Sides | None:
    """None where the expression is no part of a test. `then` is the side on which it has this truth."""
    wanted, is_true, is_whole, later = (node, truth), True, True, list[ir.Instruction]()
    while (asked := _truth_asked(parent := node.parent)) is not None or type(parent) is ir.Logic:
        if type(parent) is ir.Logic:
            is_whole = False
            later += [parent.right] if node is parent.left and is_true is (parent.operator == "and") else []
        else:
            is_true = is_true is asked
        node = parent
    if not isinstance(parent, Branching) or parent.test is not node or is_case(parent):
        return None
    first, second = _branches(parent)
    then, otherwise = [*later, *(first if is_true else second)], second if is_true else first
    then, otherwise = (then, otherwise) if truth else (otherwise, then)
    is_asserted = type(parent) is ir.Assert and wanted in parts(parent.test, True)
    return Sides(parent, then, otherwise, is_whole, is_asserted or (stops(otherwise) and parent.holds(otherwise[0])))


def is_case(node: ir.Instruction) -> bool:
    """An arm of a `match`, which is not read as a test."""
    return type(node) is ir.If and ir.Pattern in map(type, (node.test, *node.test.operands))


def _truth_asked(node: ir.Instruction) -> bool | None:
    """The truth that `not x`, `x == False`, `x is True` and their kin ask of `x`."""
    match node:
        case ir.Unary("not"):
            return False
        case ir.Compare(operator, _, ir.Const(bool(constant))) if operator:
            return constant is (operator in ("==", "is"))
    return None


def _branches(holder: Branching) -> tuple[list[ir.Instruction], list[ir.Instruction]]:
    if isinstance(holder, ir.Assert):
        return [], []
    if isinstance(holder, ir.Choice):
        return [holder.body], [holder.orelse]
    body, orelse = holder.body.statements, holder.orelse
    if orelse is None:
        return body, [each for each in siblings(holder) if each.order > holder.order] if _leaves(body) else []
    return body, orelse.statements if isinstance(orelse, ir.Block) else [orelse]


def siblings(statement: ir.Instruction) -> list[ir.Instruction]:
    return statement.parent.statements if type(statement.parent) is ir.Block else [statement]


def _leaves(block: list[ir.Instruction]) -> bool:
    return stops(block) or isinstance(block[-1], ir.Return | ir.Jump)


def stops(block: list[ir.Instruction]) -> bool:
    match block:
        case [*_, ir.Discard(ir.Call() as call)]:
            return name_of(call) in ENDS_PROCESS
    return bool(block) and type(block[-1]) is ir.Raise


def conditions(node: ir.Instruction) -> Iterator[tuple[ir.Instruction, bool]]:
    """The expressions whose truth is known wherever this node runs, each with that truth."""
    for parent in node.ancestors:
        if isinstance(parent, ir.If | ir.Choice) and node is not parent.test and not is_case(parent):
            yield from parts(parent.test, node is parent.body)
        elif type(parent) is ir.Logic and node is parent.right and type(parent.left) is not ir.Pattern:
            yield from parts(parent.left, parent.operator == "and")
        elif type(parent) is ir.Block and parent is not node.file.body:
            for each in parent.statements[: parent.statements.index(node)]:
                if type(each) is ir.If and not each.orelse and _leaves(each.body.statements) and not is_case(each):
                    yield from parts(each.test, False)
        node = parent


def parts(test: ir.Instruction, truth: bool) -> Iterator[tuple[ir.Instruction, bool]]:
    if (asked := _truth_asked(test)) is not None:
        yield from parts(next(test.operands), truth is asked)
    elif type(test) is not ir.Logic:
        yield test, truth
    elif truth is (test.operator == "and"):
        yield from (*parts(test.left, truth), *parts(test.right, truth))
