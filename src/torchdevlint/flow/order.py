"""Which code encloses which, and what always runs together."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

import libcst as cst

from torchdevlint.flow.tree import Position, Tree

# Of these, only the named part runs whenever the whole does.
_SURE_PART: dict[type, str | None] = {
    **dict.fromkeys((cst.If, cst.IfExp, cst.While, cst.Assert), "test"),
    **dict.fromkeys((cst.For, cst.CompFor), "iter"),
    **dict.fromkeys((cst.ListComp, cst.SetComp, cst.DictComp, cst.GeneratorExp), "for_in"),
    **dict.fromkeys((cst.Lambda, cst.FunctionDef, cst.Try, cst.TryStar), None),
    cst.BooleanOperation: "left",
    cst.Match: "subject",
}


class Order(Tree):
    def ancestors(self, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
        while node is not self.root:
            node = self.parents[node]
            yield node

    def holds(self, outer: cst.CSTNode, position: Position) -> bool:
        start, end = self.spans[outer]
        return start <= position <= end

    def start(self, node: cst.CSTNode) -> Position:
        return self.spans[node][0]

    def statement(self, node: cst.CSTNode) -> cst.CSTNode:
        return next(each for each in (node, *self.ancestors(node)) if _is_statement(each))

    def function(self, node: cst.CSTNode) -> cst.FunctionDef | None:
        return next((each for each in self.ancestors(node) if type(each) is cst.FunctionDef), None)

    def owner(self, function: cst.FunctionDef | None) -> cst.ClassDef | None:
        """The class of which this is a method."""
        around = self.scopes[function].node if function else None
        return around if type(around) is cst.ClassDef else None

    def call_of(self, node: cst.CSTNode) -> cst.Call | None:
        """The call that has this node as an argument which is not spread."""
        parent = self.parents[node]
        call = self.parents[parent] if type(parent) is cst.Arg and not parent.star else None
        return call if type(call) is cst.Call else None

    def method_on(self, node: cst.CSTNode) -> cst.Call | None:
        """The call `node.method(...)`."""
        parent = self.parents[node]
        call = self.parents[parent] if type(parent) is cst.Attribute else None
        return call if type(call) is cst.Call else None

    def attribute_on(self, node: cst.CSTNode) -> str:
        """`name` in `node.name`."""
        parent = self.parents[node]
        return parent.attr.value if type(parent) is cst.Attribute else ""

    def runs_with(self, node: cst.CSTNode, companion: cst.CSTNode) -> bool:
        """Whether, whenever `node` runs, `companion` has run or will run, unless the program fails first."""
        scope, position = self.scopes[node].runner, self.start(node)
        if scope is not self.scopes[companion].runner:
            return False
        part = companion
        while not self.holds(part, position):
            whole = self.parents[part]
            if type(whole) in _SURE_PART and part is not getattr(whole, _SURE_PART[type(whole)] or "", None):
                return False
            if type(whole) is cst.Comparison and part in whole.comparisons[1:]:
                return False
            part = whole
        return self.start(companion) <= position or not self.may_exit_between(node, companion)

    def may_exit_between(self, first: cst.CSTNode, second: cst.CSTNode) -> bool:
        exits = self.scopes[first].runner.exits
        return bisect_left(exits, self.start(first)) < bisect_left(exits, self.start(second))


def _is_statement(node: cst.CSTNode) -> bool:
    return isinstance(node, cst.BaseSmallStatement | cst.BaseCompoundStatement)
