"""Which code a test guards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import libcst as cst

from torchdevlint.flow import Flow
from torchdevlint.flow.tree import children
from torchdevlint.source import syntax

_ENDS_PROCESS = ("exit", "_exit", "quit", "abort")


class Sides(NamedTuple):
    holder: cst.If | cst.IfExp | cst.Assert
    then: list[cst.CSTNode]  # what may run only if the expression is true
    otherwise: list[cst.CSTNode]
    is_whole_test: bool


def sides_of(flow: Flow, node: cst.CSTNode) -> Sides | None:
    """None where the expression is no part of a test."""
    is_true, is_whole, later = True, True, list[cst.CSTNode]()
    while True:
        parent = flow.parents[node]
        if type(parent) is cst.UnaryOperation and type(parent.operator) is cst.Not:
            is_true = not is_true
        elif (truth := _truth_compared(parent)) is not None:
            is_true = is_true is truth
        elif type(parent) is cst.BooleanOperation:
            is_whole = False
            later += [parent.right] if node is parent.left and is_true is (type(parent.operator) is cst.And) else []
        else:
            break
        node = parent
    if not isinstance(parent, cst.If | cst.IfExp | cst.Assert) or parent.test is not node:
        return None
    first, second = _branches(flow, parent)
    return Sides(parent, [*later, *(first if is_true else second)], second if is_true else first, is_whole)


def _truth_compared(node: cst.CSTNode) -> bool | None:
    """The truth that `x == False`, `x is True` and their kin ask of `x`."""
    only = node.comparisons[0] if type(node) is cst.Comparison and len(node.comparisons) == 1 else None
    if only is None or (constant := syntax.dotted(only.comparator)) not in ("True", "False"):
        return None
    return (constant == "True") is isinstance(only.operator, cst.Equal | cst.Is)


def _branches(flow: Flow, holder: cst.If | cst.IfExp | cst.Assert) -> tuple[list[cst.CSTNode], list[cst.CSTNode]]:
    if isinstance(holder, cst.Assert):
        return [], []
    if isinstance(holder, cst.IfExp):
        return [holder.body], [holder.orelse]
    body, orelse = statements(holder.body), holder.orelse
    if orelse is None:
        return body, _following(flow, holder) if _leaves(flow, body) else []
    return body, statements(orelse.body) if isinstance(orelse, cst.Else) else [orelse]


def statements(block: cst.CSTNode) -> list[cst.CSTNode]:
    return [statement for _, statement in children(block)]


def siblings(flow: Flow, statement: cst.CSTNode) -> list[cst.CSTNode]:
    """The statements of its block, without the definitions of a module."""
    block = flow.parents[statement]
    if block is flow.root:
        return flow.top_level()
    return [statement] if type(block) is cst.If else statements(block)


def _following(flow: Flow, statement: cst.CSTNode) -> list[cst.CSTNode]:
    return [each for each in siblings(flow, statement) if flow.start(each) > flow.start(statement)]


def _leaves(flow: Flow, block: list[cst.CSTNode]) -> bool:
    return stops(flow, block) or isinstance(block[-1], cst.Return | cst.Continue | cst.Break)


def stops(flow: Flow, block: list[cst.CSTNode]) -> bool:
    last = block[-1] if block else None
    return type(last) is cst.Raise or (
        type(last) is cst.Expr and type(last.value) is cst.Call and flow.name_of(last.value) in _ENDS_PROCESS
    )


def conditions(flow: Flow, node: cst.CSTNode) -> Iterator[tuple[cst.CSTNode, bool]]:
    """The expressions whose truth is known wherever this node runs, each with that truth."""
    while node is not flow.root:
        parent = flow.parents[node]
        if isinstance(parent, cst.If | cst.IfExp) and node is not parent.test:
            yield from parts(parent.test, node is parent.body)
        elif type(parent) is cst.BooleanOperation and node is parent.right:
            yield from parts(parent.left, type(parent.operator) is cst.And)
        elif type(parent) is cst.IndentedBlock:
            for earlier in statements(parent):
                if earlier is node:
                    break
                if type(earlier) is cst.If and earlier.orelse is None and _leaves(flow, statements(earlier.body)):
                    yield from parts(earlier.test, False)
        node = parent


def parts(test: cst.CSTNode, truth: bool) -> Iterator[tuple[cst.CSTNode, bool]]:
    if type(test) is cst.UnaryOperation and type(test.operator) is cst.Not:
        yield from parts(test.expression, not truth)
    elif type(test) is cst.Comparison and (asked := _truth_compared(test)) is not None:
        yield from parts(test.left, truth is asked)
    elif type(test) is not cst.BooleanOperation:
        yield test, truth
    elif truth is (type(test.operator) is cst.And):
        yield from parts(test.left, truth)
        yield from parts(test.right, truth)
