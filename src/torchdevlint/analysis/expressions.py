"""Evaluate expressions."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable
from typing import Any

import libcst as cst

from torchdevlint.analysis import (
    arithmetic,
    assignments,
    attributes,
    branches,
    calls,
    containers,
    escapes,
    guards,
    imports,
    indexing,
    joins,
    loops,
    placement,
    type_tests,
)
from torchdevlint.analysis.context import Context, Scope
from torchdevlint.analysis.definitions import Deferred, Function
from torchdevlint.domain.conditions import Condition, atom, negate
from torchdevlint.domain.values import (
    NONE,
    Argument,
    Const,
    Either,
    External,
    Flag,
    Items,
    Mapping,
    Opaque,
    Slot,
    Tensor,
    Value,
)
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax

_KEYWORDS: dict[str, Value] = {"None": NONE, "True": Const(True), "False": Const(False)}
_DEVICE_STRING = re.compile(r"(cuda|mps|xpu|npu|cpu)(:|$)")
_BUILTINS = frozenset(dir(builtins)) - {"_"} | {"exit", "quit"}


def evaluate(context: Context, node: cst.CSTNode) -> Value:
    evaluator = _EVALUATORS.get(type(node))
    return evaluator(context, node) if evaluator else Opaque()


def argument(context: Context, node: cst.CSTNode) -> Argument:
    return Argument(evaluate(context, node), context.site(node))


def look_up(context: Context, name: str) -> Value:
    scope: Scope = context.frame.scope
    while (value := scope.cells.get(name)) is None and scope.parent:
        scope = scope.parent
    if value is None:
        value = _KEYWORDS.get(name) or imports.global_name(context, scope, name)
    if value is None:
        if name == "__name__":
            return Const("__main__" if scope.file is context.checked.file else "")
        if name in _BUILTINS:
            return External(f"builtins.{name}")
        value = scope.cells[name] = Opaque(name)
    return value.force() if type(value) is Deferred else value


def _name(context: Context, node: cst.Name) -> Value:
    value = look_up(context, node.value)
    if type(value) is Tensor:
        if value.move:
            value.move.bound_to_loop_variable = False
    elif type(value) is Either:
        value = joins.resolve(value, context.state.facts)
    if conventions.names_device(node.value):
        placement.notice_device(context, value, node)
    return value


def _attribute(context: Context, node: cst.Attribute) -> Value:
    name = node.attr.value
    value = attributes.load(context, evaluate(context, node.value), name, node)
    if type(value) is Either:
        value = joins.resolve(value, context.state.facts)
    if conventions.names_device(name):
        placement.notice_device(context, value, node)
    return value


def _integer(context: Context, node: cst.Integer) -> Value:
    try:
        return Const(int(node.value, 0))
    except ValueError:
        return Opaque()


def _string(context: Context, node: cst.SimpleString) -> Value:
    text = node.value[1:-1] if node.value[0] in "'\"" and node.value[1] != node.value[0] else node.raw_value
    if _DEVICE_STRING.match(text):
        return Const(text, placement.spelled(context, node))
    return Const(text)


def _formatted(context: Context, node: cst.FormattedString) -> Value:
    fields = [part.expression for part in node.parts if isinstance(part, cst.FormattedStringExpression)]
    values = [evaluate(context, field) for field in fields]
    first = node.parts[0] if node.parts else None
    if isinstance(first, cst.FormattedStringText) and len(values) == 1:
        return placement.formatted_device(context, first.value, values[0], node) or Opaque()
    return Opaque()


def _concatenated(context: Context, node: cst.ConcatenatedString) -> Value:
    evaluate(context, node.left)
    evaluate(context, node.right)
    return Opaque()


def _sequence(context: Context, node: cst.List | cst.Tuple | cst.Set) -> Value:
    values: list[Value] = []
    exact = type(node) is not cst.Set
    for element in node.elements:
        value = evaluate(context, element.value)
        if type(element) is cst.StarredElement:
            items = containers.content(context, value)
            values += items.values
            exact = exact and items.exact
        else:
            values.append(value)
    kind = "tuple" if type(node) is cst.Tuple else "list"
    return containers.collection(context, values, exact, kind)


def _dictionary(context: Context, node: cst.Dict) -> Value:
    mapping = Mapping({}, context.tick())
    for element in node.elements:
        if isinstance(element, cst.DictElement):
            key, value = evaluate(context, element.key), evaluate(context, element.value)
            if type(key) is Const:
                mapping.cells[key.value] = value
            else:
                containers.store(context, mapping, key, value)
        elif type(other := evaluate(context, element.value)) is Mapping:
            mapping.cells.update(other.cells)
        else:
            mapping.cells[Slot.OTHER_KEYS] = Items((Opaque(),), False)
    return mapping


def _binary(context: Context, node: cst.BinaryOperation) -> Value:
    return arithmetic.binary(context, node, argument(context, node.left), argument(context, node.right))


def _unary(context: Context, node: cst.UnaryOperation) -> Value:
    if type(node.operator) is cst.Not:
        return Flag(negate(guards.test(context, node.expression)))
    value = evaluate(context, node.expression)
    if type(value) is Const and type(node.operator) is cst.Minus and isinstance(value.value, int | float):
        return Const(-value.value)
    return arithmetic.unary(context, value)


def _boolean(context: Context, node: cst.BooleanOperation) -> Value:
    left = evaluate(context, node.left)
    condition = guards.truth(context, left, node.left)
    is_and = type(node.operator) is cst.And
    kept = Const(not is_and) if type(left) is Flag else left
    context.tests.append(node.left)
    value = branches.choose(
        context, condition if is_and else negate(condition), lambda: evaluate(context, node.right), lambda: kept
    )
    context.tests.pop()
    return value


def _comparison(context: Context, node: cst.Comparison) -> Value:
    if (test := _type_comparison(context, node)) is not None:
        return Flag(test)
    left = argument(context, node.left)
    rights = [argument(context, target.comparator) for target in node.comparisons]
    if len(rights) > 1:
        return Flag(atom())
    right, operator = rights[0], node.comparisons[0].operator
    elementwise = not isinstance(operator, cst.Is | cst.IsNot | cst.In | cst.NotIn)
    if elementwise and (result := arithmetic.comparison(context, node, left, right)):
        return result
    return Flag(guards.comparison(context, operator, (left.value, node.left), (right.value, right.site.node)))


def _type_comparison(context: Context, node: cst.Comparison) -> Condition | None:
    """`type(x) is Kind`, and its other spellings."""
    call, target = node.left, node.comparisons[0]
    if type(call) is not cst.Call or syntax.dotted(call.func) != "type" or len(call.args) != 1:
        return None
    value = evaluate(context, call.args[0].value)
    test = type_tests.has_type(value, syntax.code_of(target.comparator))
    return negate(test) if isinstance(target.operator, cst.IsNot | cst.NotEqual | cst.NotIn) else test


def _conditional(context: Context, node: cst.IfExp) -> Value:
    condition = guards.test(context, node.test)
    context.tests.append(node.test)
    value = branches.choose(
        context, condition, lambda: evaluate(context, node.body), lambda: evaluate(context, node.orelse)
    )
    context.tests.pop()
    if type(value) is Either:
        placement.notice_choice(context, value, node)
    return value


def _lambda(context: Context, node: cst.Lambda) -> Value:
    frame = context.frame
    function = Function("<lambda>", frame.fragment, frame.scope, node)
    frame.captured = True
    if frame.activation.call is None:
        context.waiting.append(function)
    return function


def _named(context: Context, node: cst.NamedExpr) -> Value:
    value = evaluate(context, node.value)
    assignments.assign(context, node.target, value)
    return value


def _yield(context: Context, node: cst.Yield) -> Value:
    if isinstance(node.value, cst.From):
        escapes.escape(context, evaluate(context, node.value.item))
        context.frame.yields.append(Opaque())
    else:
        context.frame.yields.append(evaluate(context, node.value) if node.value else NONE)
    return Opaque()


_EVALUATORS: dict[type, Callable[[Context, Any], Value]] = {
    cst.Name: _name,
    cst.Attribute: _attribute,
    cst.Integer: _integer,
    cst.Float: lambda _, node: Const(float(node.value)),
    cst.Ellipsis: lambda _, node: Const(...),
    cst.SimpleString: _string,
    cst.FormattedString: _formatted,
    cst.ConcatenatedString: _concatenated,
    cst.List: _sequence,
    cst.Tuple: _sequence,
    cst.Set: _sequence,
    cst.Dict: _dictionary,
    cst.BinaryOperation: _binary,
    cst.UnaryOperation: _unary,
    cst.BooleanOperation: _boolean,
    cst.Comparison: _comparison,
    cst.IfExp: _conditional,
    cst.Lambda: _lambda,
    cst.NamedExpr: _named,
    cst.Yield: _yield,
    cst.Await: lambda context, node: evaluate(context, node.expression),
    cst.Call: lambda context, node: calls.evaluate_call(context, node),
    cst.Subscript: lambda context, node: indexing.load(context, node),
    **dict.fromkeys(
        (cst.ListComp, cst.SetComp, cst.GeneratorExp, cst.DictComp),
        lambda context, node: loops.comprehension(context, node),
    ),
}
