"""Lower LibCST's expressions. Each `visit_` method takes its tokens in the order of the text."""

from collections.abc import Sequence
from functools import cache
from sys import intern
from typing import Any

import libcst as cst

from torchdevlint.ir import instructions as ir
from torchdevlint.ir.cursor import Cursor

_KEYWORDS = {"None": None, "True": True, "False": False}
_COMPREHENSIONS = {
    "ListComp": ("list", "[]"),
    "SetComp": ("set", "{}"),
    "DictComp": ("dict", "{}"),
    "StarredDictComp": ("dict", "{}"),
    "GeneratorExp": ("generator", ""),
}
OPERATORS = dict(
    pair.split(":")
    for pair in """Add:+,Subtract:-,Multiply:*,Divide:/,FloorDivide://,Modulo:%,Power:**,LeftShift:<<,RightShift:>>,
    BitOr:|,BitAnd:&,BitXor:^,MatrixMultiply:@,Plus:+,Minus:-,BitInvert:~,Not:not,And:and,Or:or,Equal:==,NotEqual:!=,
    LessThan:<,LessThanEqual:<=,GreaterThan:>,GreaterThanEqual:>=,In:in,NotIn:not in,Is:is,IsNot:is not""".replace(
        "\n    ", ""
    ).split(",")
)


@cache
def _visitor(kind: Any) -> Any:
    return getattr(ValueLowering, f"visit_{kind.__name__}")


class ValueLowering(Cursor):
    """The dispatch is written out, since a `CSTVisitor` that does nothing already costs more than the parse."""

    def lower(self, node: Any) -> Any:
        if node is None:
            return None
        outer, brackets = len(self.starts), node.lpar
        for _ in brackets:
            self.take("(")
        made = _visitor(node.__class__)(self, node)
        made.span = made.outer_span = self.since(outer + len(brackets))
        if brackets:
            for _ in brackets:
                self.take(")")
            made.outer_span = self.since(outer)
        return made

    def operator(self, node: cst.CSTNode) -> str:
        written = OPERATORS[type(node).__name__.removesuffix("Assign")]
        for token in written.split():
            self.take(token)
        return written

    def visit_Name(self, node: cst.Name) -> ir.Instruction:
        self.take(node.value)
        return ir.Const(_KEYWORDS[node.value]) if node.value in _KEYWORDS else ir.Name(intern(node.value))

    def visit_Integer(self, node: cst.Integer) -> ir.Const:
        self.take(node.value)
        # Python refuses to convert thousands of digits.
        return ir.Const(int(node.value, 0) if len(node.value) < 640 else float("inf"))

    def visit_Float(self, node: cst.Float | cst.Imaginary) -> ir.Const:
        self.take(node.value)
        return ir.Const(float(node.value) if type(node) is cst.Float else complex(node.value))

    visit_Imaginary = visit_Float

    def visit_Ellipsis(self, node: cst.Ellipsis) -> ir.Const:
        self.take("...")
        return ir.Const(...)

    def visit_SimpleString(self, node: cst.SimpleString) -> ir.Const:
        self.take(node.value)
        return ir.Const(node.raw_value.encode() if "b" in node.prefix else node.raw_value)

    def visit_FormattedString(self, node: cst.FormattedString) -> ir.Format:
        made = ir.Format([], node.end[0], False, True)
        self.take(node.start)
        self._fields(node.parts, made)
        self.take_raw(node.end)
        return made

    visit_TemplatedString = visit_FormattedString

    def _fields(self, parts: Sequence[Any], made: ir.Format) -> None:
        for part in parts:
            if not hasattr(part, "expression"):
                self.take_raw(part.value)
                made.parts.append(part.value)
                continue
            self.take_raw("{")
            made.parts.append(self.lower(part.expression))
            made.shows_source |= part.equal is not None
            made.is_plain &= not (part.conversion or part.format_spec or part.equal)
            if part.format_spec:
                self.take(":")
                self._fields(part.format_spec, spec := ir.Format([], "", False, False))
                made.parts += (each for each in spec.parts if not isinstance(each, str))
            self.take("}")

    def visit_ConcatenatedString(self, node: cst.ConcatenatedString) -> ir.Instruction:
        sides = self.lower(node.left), self.lower(node.right)
        formats = [each for each in sides if type(each) is ir.Format]
        if not formats:
            return ir.Const(sides[0].value + sides[1].value if type(sides[0].value) is type(sides[1].value) else "")
        parts = [part for each in sides for part in (each.parts if each in formats else [str(each.value)])]
        quotes = "".join(sorted({quote for each in formats for quote in each.quotes}))
        return ir.Format(parts, quotes, any(each.shows_source for each in formats), False)

    def visit_Attribute(self, node: cst.Attribute) -> ir.Attribute:
        owner = self.lower(node.value)
        self.take(node.attr.value)
        return ir.Attribute(owner, intern(node.attr.value))

    def visit_Subscript(self, node: cst.Subscript) -> ir.Subscript:
        holder, mark = self.lower(node.value), len(self.starts)
        self.take("[")
        items = [self._item(each.slice) for each in node.slice]
        self.take("]")
        return ir.Subscript(holder, self.placed(mark, ir.Index(items)))

    def _item(self, node: Any) -> Any:
        mark = len(self.starts)
        if type(node) is cst.Slice:
            lower = self.lower(node.lower)
            self.take(":")
            return self.placed(mark, ir.Slice(lower, self.lower(node.upper), self.lower(node.step)))
        return self.placed(mark, self.visit_StarredElement(node)) if node.star else self.lower(node.value)

    def visit_Call(self, node: cst.Call) -> ir.Call:
        callee = self.lower(node.func)
        self.take("(")
        made = ir.Call(callee, [self.argument(each) for each in node.args])
        self.take(")")
        return made

    def argument(self, node: cst.Arg) -> ir.Argument:
        mark, keyword = len(self.starts), intern(node.keyword.value) if node.keyword else ""
        if keyword or node.star:
            self.take(keyword or node.star)
        return self.placed(mark, ir.Argument(self.lower(node.value), keyword, node.star))

    def visit_UnaryOperation(self, node: cst.UnaryOperation) -> ir.Unary:
        return ir.Unary(self.operator(node.operator), self.lower(node.expression))

    def visit_Await(self, node: cst.Await) -> ir.Unary:
        self.take("await")
        return ir.Unary("await", self.lower(node.expression))

    def visit_BinaryOperation(self, node: cst.BinaryOperation | cst.BooleanOperation) -> ir.Instruction:
        kind, left = ir.Binary if type(node) is cst.BinaryOperation else ir.Logic, self.lower(node.left)
        return kind(self.operator(node.operator), left, self.lower(node.right))

    visit_BooleanOperation = visit_BinaryOperation

    def visit_Comparison(self, node: cst.Comparison) -> ir.Compare:
        operands, operator = [self.lower(node.left)], ""
        for each in node.comparisons:
            operator = self.operator(each.operator)
            operands.append(self.lower(each.comparator))
        made = ir.Compare(operator if len(operands) == 2 else "", *operands[-2:])
        for left in reversed(operands[:-2]):
            made.place(made.left.outer_span[0], self.at)
            made = ir.Compare("", left, made)
        return made

    def visit_IfExp(self, node: cst.IfExp) -> ir.Choice:
        body = self.lower(node.body)
        return ir.Choice(self.lower(node.test), body, self.lower(node.orelse))

    def visit_StarredElement(self, node: cst.StarredElement) -> ir.Spread:
        self.take("*")
        return ir.Spread(self.lower(node.value))

    def _elements(self, nodes: Sequence[cst.BaseElement]) -> list[ir.Instruction]:
        return [self.lower(each if type(each) is cst.StarredElement else each.value) for each in nodes]

    def visit_Tuple(self, node: cst.Tuple) -> ir.Collection:
        made = ir.Collection("tuple", self._elements(node.elements))
        if node.elements and type(node.elements[-1].comma) is cst.Comma:
            self.take(",")
        return made

    def visit_List(self, node: cst.List | cst.Set) -> ir.Collection:
        kind, (opening, closing) = ("list", "[]") if type(node) is cst.List else ("set", "{}")
        self.take(opening)
        made = ir.Collection(kind, self._elements(node.elements))
        self.take(closing)
        return made

    visit_Set = visit_List

    def visit_Dict(self, node: cst.Dict) -> ir.Dict:
        self.take("{")
        entries = [
            self.placed(len(self.starts), ir.Entry(self.lower(getattr(each, "key", None)), self.lower(each.value)))
            for each in node.elements
        ]
        self.take("}")
        return ir.Dict(entries)

    def visit_ListComp(self, node: Any) -> ir.Comprehension:
        kind, brackets = _COMPREHENSIONS[type(node).__name__]
        if brackets:
            self.take(brackets[0])
        key = self.lower(getattr(node, "key", None))
        made = ir.Comprehension(kind, key, self.lower(node.value if kind == "dict" else node.elt), [])
        clause = node.for_in
        while clause:
            mark = len(self.starts)
            self.take("for")
            target, source = self.lower(clause.target), self.lower(clause.iter)
            made.clauses.append(self.placed(mark, ir.Clause(target, source, [self.lower(c.test) for c in clause.ifs])))
            clause = clause.inner_for_in
        if brackets:
            self.take(brackets[1])
        return made

    visit_SetComp = visit_DictComp = visit_StarredDictComp = visit_GeneratorExp = visit_ListComp

    def visit_NamedExpr(self, node: cst.NamedExpr) -> ir.Walrus:
        return ir.Walrus(self.lower(node.target), self.lower(node.value))

    def visit_Yield(self, node: cst.Yield) -> ir.Yield:
        self.take("yield")
        if type(node.value) is cst.From:
            return ir.Yield(self.lower(node.value.item), True)
        return ir.Yield(self.lower(node.value), False)

    def visit_Lambda(self, node: cst.Lambda) -> ir.Lambda:
        self.take("lambda")
        return ir.Lambda(self.signature(node.params), self.lower(node.body))

    def signature(self, node: cst.Parameters) -> list[ir.Parameter]:
        kinds = [("positional", each) for each in (*node.posonly_params, *node.params)]
        kinds += [("*", node.star_arg)] if type(node.star_arg) is cst.Param else []
        kinds += [("keyword", each) for each in node.kwonly_params]
        kinds += [("**", node.star_kwarg)] if node.star_kwarg else []
        return [self._parameter(*each) for each in kinds]

    def _parameter(self, kind: str, node: cst.Param) -> ir.Parameter:
        mark, target = len(self.starts), self.lower(node.name)
        annotation = self.lower(node.annotation and node.annotation.annotation)
        return self.placed(mark, ir.Parameter(target, kind, annotation, self.lower(node.default)))
