"""Run statements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import libcst as cst

from torchdevlint.analysis.core import branches, histories, watching
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.interpreter import (
    assignments,
    blocks,
    classes,
    expressions,
    guards,
    imports,
    loops,
    predicates,
)
from torchdevlint.domain.conditions import FALSE, Condition, atom, decide
from torchdevlint.domain.descriptions import describe
from torchdevlint.domain.events import BareValue
from torchdevlint.domain.sites import Role
from torchdevlint.domain.values import NONE, Opaque, Value
from torchdevlint.flow.tree import descendants
from torchdevlint.semantics import conventions, layers
from torchdevlint.source import syntax
from torchdevlint.source.outline import Piece


def execute(context: Context, statements: Sequence[cst.CSTNode]) -> None:
    frame = context.frame
    for statement in statements:
        if not context.alive:
            return
        if type(statement) is cst.SimpleStatementLine:
            frame.statement = statement
            if frame.activation.call:
                context.fuel -= 1
            execute(context, statement.body)
        elif run := _RUNNERS.get(type(statement)):
            run(context, statement)


def run_piece(context: Context, piece: Piece) -> None:
    """Run one top-level statement. Imports come from the index, and definitions are parsed when needed."""
    scope, context.frame.fragment = context.frame.scope, piece.fragment
    if piece.kind == "function":
        _define(context, Function(piece.fragment, scope, piece.index))
    elif piece.kind == "class":
        _define(context, classes.from_piece(piece, scope))
    elif piece.kind == "import":
        imports.run(context, piece.index.imports)
    else:
        execute(context, piece.fragment.statements)


def _define(context: Context, definition: Function | ClassValue) -> None:
    if type(definition) is Function:
        definition.bind_defaults()
    assignments.bind(context, definition.name, definition)
    context.frame.captured = True
    guards.note_definition(context, definition)
    if context.frame.activation.call is None:
        context.waiting.append(definition)


def _function(context: Context, node: cst.FunctionDef) -> None:
    fragment = context.frame.fragment
    _define(context, Function(fragment, context.frame.scope, fragment.file.index_of(node), node))


def _class(context: Context, node: cst.ClassDef) -> None:
    _define(context, classes.from_node(node, context.frame.fragment, context.frame.scope))


def _expression(context: Context, node: cst.Expr) -> None:
    value = node.value
    if type(value) is cst.SimpleString:
        return
    is_discarded = not _is_displayed(context, node)
    for part in [element.value for element in value.elements] if type(value) is cst.Tuple else [value]:
        if is_discarded:
            context.frame.discarded = _dropped_by(part)
        result = expressions.evaluate(context, part)
        if type(part) in (cst.Name, cst.Attribute, cst.Subscript) and context.frame.activation.call is None:
            context.emit(BareValue(context.site(part), describe(result)))
        if context.observations and syntax.method_of(part) in layers.MOVE_METHODS:
            if syntax.is_path(moved := syntax.receiver_under(part, {*layers.MOVE_METHODS, "eval", "train"})):
                watching.note(context, context.observations, moved, expressions.evaluate(context, moved), is_new=True)
    context.frame.discarded = None


def _dropped_by(node: cst.BaseExpression) -> cst.BaseExpression:
    """A comprehension that stands as a statement drops each of its results."""
    if isinstance(node, cst.ListComp | cst.SetComp | cst.DictComp):
        node = node.value if isinstance(node, cst.DictComp) else node.elt
    return node.body if type(node) is cst.IfExp else node


def _is_displayed(context: Context, node: cst.Expr) -> bool:
    """A notebook shows the last expression of each cell."""
    frame, file, cells = context.frame, context.checked.file, context.checked.cells
    if not cells or frame.function or frame.nesting or frame.fragment.file is not file:
        return False
    end = context.site(node).offsets[1]
    following = next((first for first, _ in cells if first > file.line_of(end)), len(file.line_starts) + 1)
    return file.is_blank(end, file.offset_of(following))


def _if(context: Context, node: cst.If) -> None:
    condition, orelse = predicates.test(context, node.test), node.orelse

    def otherwise() -> None:
        if isinstance(orelse, cst.If):
            _if(context, orelse)
        elif orelse:
            execute(context, orelse.body.body)

    context.tests.append(context.site(node.test))
    context.frame.nesting += 1
    side = context.state.gpu_side
    branches.branch(context, condition, partial(execute, context, node.body.body), otherwise)
    context.frame.nesting -= 1
    context.tests.pop()
    if context.state.gpu_side > side and ends_in_failure(context, node.body.body):
        _require_gpu(context, condition)


def ends_in_failure(context: Context, body: Sequence[cst.CSTNode]) -> bool:
    last = body[-1].body[-1] if isinstance(body[-1], cst.SimpleStatementLine) else body[-1]
    exits = isinstance(last, cst.Expr) and context.name_of(last.value) in conventions.END_THE_RUN
    return exits or isinstance(last, cst.Raise)


def _require_gpu(context: Context, condition: Condition) -> None:
    subject = (condition.left if condition.op == "not" else condition).left
    if isinstance(subject, str):
        context.facts.gpu_only = True


def _assert(context: Context, node: cst.Assert) -> None:
    condition = predicates.test(context, node.test)
    if condition is FALSE:
        context.alive = False
    elif decide(condition, context.state.facts) is None:
        context.state.assume(condition)
        if condition.gpu > 0:
            _require_gpu(context, condition)


def _return(context: Context, node: cst.Return) -> None:
    returned = expressions.argument(context, node.value) if node.value else None
    if returned and context.frame.activation.call is None:
        context.hooks.returned(context, returned)
    give_back(context, returned.value if returned else NONE)


def give_back(context: Context, value: Value) -> None:
    frame = context.frame
    if not context.alive:
        return
    histories.returned(context, value)
    pending, frame.cleanups = frame.cleanups, ()
    for clean_up in reversed(pending):
        clean_up()
    frame.cleanups = pending
    if frame.activation.call or frame.activation.role is Role.SETUP:  # else nobody continues from here
        if frame.nesting or frame.exits:
            frame.exits.append(branches.leave(context, frame.mark, frame.path, value))
        else:
            frame.result = value
    context.alive = False


def _raise(context: Context, node: cst.Raise) -> None:
    context.alive = False


def _captures(pattern: cst.MatchPattern) -> list[str]:
    named = (
        part.rest if type(part) is cst.MatchMapping else getattr(part, "name", None) for part in descendants(pattern)
    )
    return [name.value for name in named if type(name) is cst.Name]


def _match(context: Context, node: cst.Match) -> None:
    expressions.evaluate(context, node.subject)

    def attempt(index: int) -> None:
        if index == len(node.cases):
            return
        case = node.cases[index]

        def body() -> None:
            for name in _captures(case.pattern):
                assignments.bind(context, name, Opaque(name))
            context.tests.append(context.site(case.pattern))
            execute(context, case.body.body)
            context.tests.pop()

        if isinstance(case.pattern, cst.MatchAs) and case.pattern.pattern is None and case.guard is None:
            body()
        else:
            named = {string.partition(":")[0] for string in context.site(case.pattern).index.strings}
            gpu = int("cuda" in named) - int("cpu" in named)
            branches.branch(context, atom(gpu=gpu), body, partial(attempt, index + 1))

    context.tests.append(context.site(node.subject))
    attempt(0)
    context.tests.pop()


def _declare(context: Context, node: cst.Global | cst.Nonlocal) -> None:
    for item in node.names:
        scope, name = context.frame.scope, item.name.value
        while scope.parent:
            scope = scope.parent
            if isinstance(node, cst.Nonlocal) and name in scope.cells:
                break
        context.frame.outer_names[name] = scope.cells
    context.effects += 1


def _delete(context: Context, node: cst.Del) -> None:
    if isinstance(node.target, cst.Subscript):
        assignments.assign(context, node.target, Opaque())


_RUNNERS: dict[type, Callable[[Context, Any], None]] = {
    cst.Assign: lambda context, node: assignments.plain(context, node),
    cst.AnnAssign: lambda context, node: assignments.annotated(context, node),
    cst.AugAssign: lambda context, node: assignments.augmented(context, node),
    cst.For: lambda context, node: loops.run_for(context, node),
    cst.While: lambda context, node: loops.run_while(context, node),
    cst.Break: lambda context, node: loops.jump(context, node),
    cst.Continue: lambda context, node: loops.jump(context, node),
    cst.With: lambda context, node: blocks.run_with(context, node),
    cst.Import: lambda context, node: imports.run(context, context.site(node).index.imports),
    cst.ImportFrom: lambda context, node: imports.run(context, context.site(node).index.imports),
    cst.Expr: _expression,
    cst.If: _if,
    cst.Assert: _assert,
    cst.Return: _return,
    cst.Raise: _raise,
    cst.Try: lambda context, node: blocks.run_try(context, node),
    cst.TryStar: lambda context, node: blocks.run_try(context, node),
    cst.Match: _match,
    cst.FunctionDef: _function,
    cst.ClassDef: _class,
    cst.Global: _declare,
    cst.Nonlocal: _declare,
    cst.Del: _delete,
    cst.TypeAlias: lambda context, node: assignments.assign(
        context, node.name, expressions.evaluate(context, node.value)
    ),
}
