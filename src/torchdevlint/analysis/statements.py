"""Run statements."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import libcst as cst

from torchdevlint.analysis import (
    assignments,
    branches,
    classes,
    contexts,
    expressions,
    graphs,
    guards,
    host_results,
    imports,
    loops,
)
from torchdevlint.analysis.context import Context
from torchdevlint.analysis.definitions import ClassValue, Function
from torchdevlint.domain.conditions import ATTEMPT, FALSE, Condition, atom, decide
from torchdevlint.domain.sites import Role
from torchdevlint.domain.values import NONE, Opaque, Value
from torchdevlint.source import syntax
from torchdevlint.source.outline import Piece

_CATCHES_DEVICE_ERRORS = re.compile(r"\b(Exception|BaseException|RuntimeError|AssertionError|TypeError)\b")
# A handler around more than this is a safety net, not a test of one operation.
_LONGEST_PROBE = 4


def execute(context: Context, statements: Sequence[cst.CSTNode]) -> None:
    frame = context.frame
    for statement in statements:
        if not context.alive:
            return
        if type(statement) is cst.SimpleStatementLine:
            frame.statement, frame.block = statement, statements if frame.nesting or frame.function else None
            if frame.activation.call:
                context.fuel -= 1
            execute(context, statement.body)
        elif run := _RUNNERS.get(type(statement)):
            run(context, statement)


def run_piece(context: Context, piece: Piece) -> None:
    """Run one top-level statement. Definitions are only named here, and parsed when needed."""
    scope, context.frame.fragment = context.frame.scope, piece.fragment
    if piece.kind == "function":
        _define(context, Function(piece.names[0], piece.fragment, scope))
    elif piece.kind == "class":
        _define(context, classes.from_piece(piece, scope))
    else:
        execute(context, piece.fragment.statements)


def _define(context: Context, definition: Function | ClassValue) -> None:
    assignments.bind(context, definition.name, definition)
    context.frame.captured = True
    if context.frame.activation.call is None:
        context.waiting.append(definition)


def _function(context: Context, node: cst.FunctionDef) -> None:
    _define(context, Function(node.name.value, context.frame.fragment, context.frame.scope, node))


def _class(context: Context, node: cst.ClassDef) -> None:
    _define(context, classes.from_node(node, context.frame.fragment, context.frame.scope))


def _expression(context: Context, node: cst.Expr) -> None:
    value = node.value
    if type(value) is cst.SimpleString:
        return
    is_discarded = not _is_displayed(context, node)
    for part in [element.value for element in value.elements] if type(value) is cst.Tuple else [value]:
        if is_discarded:
            context.discarded = part.elt if type(part) is cst.ListComp else part
        expressions.evaluate(context, part)
    context.discarded = None


def _is_displayed(context: Context, node: cst.Expr) -> bool:
    """A notebook shows the last expression of each cell."""
    frame, file, cells = context.frame, context.checked.file, context.checked.cells
    if not cells or frame.function or frame.nesting or frame.fragment.file is not file:
        return False
    end = context.site(node).offsets[1]
    following = next((first for first, _ in cells if first > file.line_of(end)), len(file.line_starts) + 1)
    return not re.sub(r"#.*", "", file.text[end : file.offset_of(following)]).strip()


def _if(context: Context, node: cst.If) -> None:
    condition, orelse = guards.test(context, node.test), node.orelse

    def otherwise() -> None:
        if isinstance(orelse, cst.If):
            _if(context, orelse)
        elif orelse:
            execute(context, orelse.body.body)

    context.tests.append(node.test)
    context.frame.nesting += 1
    side = context.state.gpu_side
    branches.branch(context, condition, partial(execute, context, node.body.body), otherwise)
    context.frame.nesting -= 1
    context.tests.pop()
    if context.state.gpu_side > side and _ends_in_failure(node.body.body):
        _require_gpu(context, condition)


def _ends_in_failure(body: Sequence[cst.CSTNode]) -> bool:
    last = body[-1].body[-1] if isinstance(body[-1], cst.SimpleStatementLine) else body[-1]
    exits = isinstance(last, cst.Expr) and syntax.last_name(last.value) in ("exit", "_exit", "quit", "error")
    return exits or isinstance(last, cst.Raise)


def _require_gpu(context: Context, condition: Condition) -> None:
    subject = (condition.left if condition.op == "not" else condition).left
    if isinstance(subject, str):
        context.survey.gpu_only = True


def _assert(context: Context, node: cst.Assert) -> None:
    condition = guards.test(context, node.test)
    if condition is FALSE:
        context.alive = False
    elif decide(condition, context.state.facts) is None:
        context.state.assume(condition)
        if condition.gpu > 0:
            _require_gpu(context, condition)


def _return(context: Context, node: cst.Return) -> None:
    returned = expressions.argument(context, node.value) if node.value else None
    if returned and context.frame.activation.call is None:
        host_results.note_return(context, returned)
    give_back(context, returned.value if returned else NONE)


def give_back(context: Context, value: Value) -> None:
    frame = context.frame
    if not context.alive:
        return
    graphs.returned(context, value)
    if frame.activation.call or frame.activation.role is Role.SETUP:  # else nobody continues from here
        if frame.nesting or frame.exits:
            frame.exits.append(branches.leave(context, frame.mark, frame.path, value))
        else:
            frame.result = value
    context.alive = False


def _raise(context: Context, node: cst.Raise) -> None:
    context.alive = False


def _recovers(handler: cst.ExceptHandler | cst.ExceptStarHandler) -> bool:
    catches = handler.type is None or _CATCHES_DEVICE_ERRORS.search(syntax.code_of(handler.type))
    return bool(catches) and not _ends_in_failure(handler.body.body)


def _try(context: Context, node: cst.Try | cst.TryStar) -> None:
    def attempt() -> None:
        probing = len(node.body.body) <= _LONGEST_PROBE and any(map(_recovers, node.handlers))
        context.tolerant += probing
        execute(context, node.body.body)
        context.tolerant -= probing
        if node.orelse:
            execute(context, node.orelse.body.body)

    def recover(index: int) -> None:
        handler = node.handlers[index]

        def handle() -> None:
            if handler.name:
                assignments.assign(context, handler.name.name, Opaque())
            # The handler may be the fallback for a missing GPU, and what the body did before it failed is unknown.
            context.tolerant += 1
            execute(context, handler.body.body)
            context.tolerant -= 1

        if index + 1 == len(node.handlers):
            handle()
        else:
            branches.branch(context, atom(), handle, partial(recover, index + 1))

    context.frame.nesting += 1
    if node.handlers:
        branches.branch(context, atom(test=ATTEMPT), attempt, partial(recover, 0))
    else:
        attempt()
    if node.finalbody:
        was_alive, context.alive = context.alive, True
        execute(context, node.finalbody.body.body)
        context.alive = context.alive and was_alive
    context.frame.nesting -= 1


def _match(context: Context, node: cst.Match) -> None:
    expressions.evaluate(context, node.subject)

    def attempt(index: int) -> None:
        if index == len(node.cases):
            return
        case = node.cases[index]

        def body() -> None:
            for name in re.findall(r"(?<![\w.\"'])[^\W\d]\w*(?![\w.(=\"'])", syntax.code_of(case.pattern)):
                assignments.bind(context, name, Opaque(name))
            context.tests.append(case.pattern)
            execute(context, case.body.body)
            context.tests.pop()

        if isinstance(case.pattern, cst.MatchAs) and case.pattern.pattern is None and case.guard is None:
            body()
        else:
            gpu = int("cuda" in syntax.code_of(case.pattern)) - int("cpu" in syntax.code_of(case.pattern))
            branches.branch(context, atom(gpu=gpu), body, partial(attempt, index + 1))

    context.tests.append(node.subject)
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
    cst.With: lambda context, node: contexts.run_with(context, node),
    cst.Import: lambda context, node: imports.run_import(context, node),
    cst.ImportFrom: lambda context, node: imports.run_import_from(context, node),
    cst.Expr: _expression,
    cst.If: _if,
    cst.Assert: _assert,
    cst.Return: _return,
    cst.Raise: _raise,
    cst.Try: _try,
    cst.TryStar: _try,
    cst.Match: _match,
    cst.FunctionDef: _function,
    cst.ClassDef: _class,
    cst.Global: _declare,
    cst.Nonlocal: _declare,
    cst.Del: _delete,
}
