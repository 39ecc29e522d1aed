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
        return self._is_unconditional(node, companion, ()) and not self.exits_between(node, companion)

    def leads_to(self, node: cst.CSTNode, later: cst.CSTNode) -> bool:
        """Like `runs_with`, for a run that does its work: it enters its loops, and gets past its own checks."""
        if not self._is_unconditional(node, later, (cst.For, cst.While, cst.Try)):
            return False
        return not any(self._skips(each, later) for each in self.exits_between(node, later))

    def _is_unconditional(self, node: cst.CSTNode, part: cst.CSTNode, entered: tuple[type, ...]) -> bool:
        if self.scopes[node].runner is not self.scopes[part].runner:
            return False
        while not self.holds(part, self.start(node)):
            whole = self.parents[part]
            is_entered = type(whole) in entered and part is getattr(whole, "body", None)
            if type(whole) in _SURE_PART and part is not getattr(whole, _SURE_PART[type(whole)] or "", None):
                if not is_entered:
                    return False
            if type(whole) is cst.Comparison and part in whole.comparisons[1:]:
                return False
            part = whole
        return True

    def _skips(self, jump: cst.CSTNode, later: cst.CSTNode) -> bool:
        if isinstance(jump, cst.Break | cst.Continue):
            loop = next((each for each in self.ancestors(jump) if isinstance(each, cst.For | cst.While)), self.root)
            return self.holds(loop, self.start(later))
        if type(jump) is cst.Raise:
            return jump.exc is not None and self.name_of(jump.exc) == "SystemExit"
        return type(jump) is not cst.Assert

    def exits_between(self, first: cst.CSTNode, second: cst.CSTNode) -> list[cst.CSTNode]:
        exits = self.scopes[first].runner.exits
        start, end = (bisect_left(exits, (self.start(each),)) for each in (first, second))
        return [node for _, node in exits[start:end]]


def _is_statement(node: cst.CSTNode) -> bool:
    return isinstance(node, cst.BaseSmallStatement | cst.BaseCompoundStatement)
