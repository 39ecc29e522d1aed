"""Evaluate expressions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import libcst as cst

from torchdevlint.analysis.core import branches, joins, watching
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Deferred, Function, ProjectModule
from torchdevlint.analysis.interpreter import (
    assignments,
    attributes,
    calls,
    containers,
    guards,
    imports,
    loops,
    predicates,
    subscripts,
)
from torchdevlint.domain.conditions import Condition, atom, negate
from torchdevlint.domain.tensors import Parameters, Shape, Tensor
from torchdevlint.domain.values import (
    NONE,
    Argument,
    Collection,
    Const,
    Either,
    External,
    Flag,
    GenericType,
    Instance,
    Items,
    Mapping,
    Opaque,
    Slot,
    Value,
)
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_KEYWORDS: dict[str, Value] = {"None": NONE, "True": Const(True), "False": Const(False)}
_SEQUENCES = (Collection, Shape, Parameters)
_TYPES = (External, ClassValue, GenericType)
_FIXED = frozenset({Deferred, External, Function, ClassValue, ProjectModule})


def evaluate(context: Context, node: cst.CSTNode) -> Value:
    evaluator = _EVALUATORS.get(type(node))
    return evaluator(context, node) if evaluator else Opaque()


def argument(context: Context, node: cst.CSTNode) -> Argument:
    return tuple.__new__(Argument, (evaluate(context, node), context.site(node)))  # spares a Python call


def look_up(context: Context, name: str) -> Value:
    frame = context.frame
    scope = frame.scope
    while (value := scope.cells.get(name)) is None and scope.parent:
        scope = scope.parent
    if value is None and (value := _KEYWORDS.get(name) or imports.global_name(context, scope.module, name)) is None:
        if name == "__name__":
            return Const("__main__" if scope.file is context.checked.file else "")
        if name in imports.BUILTINS:
            return External(f"builtins.{name}")
        value = scope.cells[name] = Opaque(name)
    elif (
        scope is not frame.scope
        and type(value) not in _FIXED
        and name not in _KEYWORDS
        and (scope.parent is None or frame.is_closure)
    ):
        context.outer_reads.append((scope.cells, name))
    return value.force() if type(value) is Deferred else value


def _name(context: Context, node: cst.Name) -> Value:
    value = look_up(context, node.value)
    if type(value) is Tensor or type(value) is Either:
        for option in joins.options(value):
            if type(option) is Tensor and option.move:
                option.move.bound_to_loop_variable = False
        value = joins.resolve(value, context.state.facts)
    alias = context.frame.fragment.file.aliases.get(node.value)
    if conventions.names_device(alias.rpartition(".")[2] if alias else node.value):
        context.hooks.device_name_read(context, value, node)
    if context.observations:
        watching.note(context, context.observations, node, value, is_new=False)
    return value


def _attribute(context: Context, node: cst.Attribute) -> Value:
    name = node.attr.value
    value = attributes.load(context, evaluate(context, node.value), name, node)
    if type(value) is Either:
        value = joins.resolve(value, context.state.facts)
    if conventions.names_device(name):
        context.hooks.device_name_read(context, value, node)
    if context.observations:
        watching.note(context, context.observations, node, value, is_new=False)
    return value


def _integer(context: Context, node: cst.Integer) -> Value:
    try:
        return Const(int(node.value, 0))
    except ValueError:
        return Opaque()


def _string(context: Context, node: cst.SimpleString) -> Value:
    text = node.value[1:-1] if node.value[0] in "'\"" and node.value[1] != node.value[0] else node.raw_value
    if text.partition(":")[0] in cuda.SPELLED_DEVICES:
        return Const(text, context.hooks.device_spelled(context, node))
    return Const(text)


def _formatted(context: Context, node: cst.FormattedString) -> Value:
    fields = [part.expression for part in node.parts if isinstance(part, cst.FormattedStringExpression)]
    values = [evaluate(context, field) for field in fields]
    first = node.parts[0] if node.parts else None
    if isinstance(first, cst.FormattedStringText) and len(values) == 1:
        return context.hooks.formatted(context, first.value, values[0], node) or Opaque()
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
    return binary(context, node, argument(context, node.left), argument(context, node.right))


def binary(context: Context, node: cst.BinaryOperation | cst.AugAssign, left: Argument, right: Argument) -> Value:
    first, second = joins.narrow(left.value), joins.narrow(right.value)
    if type(first) is Const and isinstance(first.value, str):
        return context.hooks.formatted(context, first.value, second, node) or Opaque()
    if type(node.operator) is cst.BitOr and (type(first) in _TYPES or type(second) in _TYPES):
        return Either(atom(), first, second)  # a union of types
    if type(first) is not Instance and (type(first) in _SEQUENCES or type(second) in _SEQUENCES):
        return containers.combined_lists(context, first, second, type(node.operator) is cst.Multiply)
    return context.hooks.binary(context, node, left, right)


def _unary(context: Context, node: cst.UnaryOperation) -> Value:
    if type(node.operator) is cst.Not:
        return Flag(negate(predicates.test(context, node.expression)))
    value = evaluate(context, node.expression)
    if type(value) is Const and type(node.operator) is cst.Minus and isinstance(value.value, int | float):
        return Const(-value.value)
    return context.hooks.unary(context, value)


def _boolean(context: Context, node: cst.BooleanOperation) -> Value:
    left = evaluate(context, node.left)
    condition = predicates.truth(context, left, node.left)
    is_and = type(node.operator) is cst.And
    kept = Const(not is_and) if type(left) is Flag else left
    context.tests.append(context.site(node.left))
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
    elementwise = type(operator) not in (cst.Is, cst.IsNot, cst.In, cst.NotIn)
    if elementwise and (result := context.hooks.elementwise_comparison(context, node, left, right)):
        return result
    return Flag(predicates.comparison(context, operator, (left.value, node.left), (right.value, right.site.node)))


def _type_comparison(context: Context, node: cst.Comparison) -> Condition | None:
    """`type(x) is Kind`, and its other spellings."""
    call, target = node.left, node.comparisons[0]
    if type(call) is not cst.Call or syntax.dotted(call.func) != "type" or len(call.args) != 1:
        return None
    value = evaluate(context, call.args[0].value)
    test = context.hooks.type_test(value, evaluate(context, target.comparator))
    return negate(test) if isinstance(target.operator, cst.IsNot | cst.NotEqual | cst.NotIn) else test


def _conditional(context: Context, node: cst.IfExp) -> Value:
    condition = predicates.test(context, node.test)
    context.tests.append(context.site(node.test))
    value = branches.choose(
        context, condition, lambda: evaluate(context, node.body), lambda: evaluate(context, node.orelse)
    )
    context.tests.pop()
    if type(value) is Either:
        context.hooks.chosen(context, value, node)
    return value


def _lambda(context: Context, node: cst.Lambda) -> Value:
    frame = context.frame
    function = Function(frame.fragment, frame.scope, frame.activation.index, node)
    frame.captured = True
    guards.note_definition(context, function)
    if frame.activation.call is None:
        context.waiting.append(function)
    return function


def _named(context: Context, node: cst.NamedExpr) -> Value:
    value = evaluate(context, node.value)
    assignments.assign(context, node.target, value)
    return value


def _yield(context: Context, node: cst.Yield) -> Value:
    frame = context.frame
    if isinstance(node.value, cst.From):
        frame.yields += containers.content(context, evaluate(context, node.value.item)).values
        return Opaque()
    value = evaluate(context, node.value) if node.value else NONE
    frame.yields.append(value)
    if frame.on_yield:
        frame.on_yield(value)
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
    cst.Subscript: lambda context, node: subscripts.load(context, node),
    **dict.fromkeys(
        (cst.ListComp, cst.SetComp, cst.GeneratorExp, cst.DictComp),
        lambda context, node: loops.comprehension(context, node),
    ),
}
