"""`with` and `try` statements."""

from __future__ import annotations

from functools import partial

import libcst as cst

from torchdevlint.analysis.core import branches
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.interpreter import assignments, expressions, statements
from torchdevlint.domain.conditions import ATTEMPT, atom
from torchdevlint.domain.values import Const, Opaque

# A handler around more than this is a safety net, not a test of one operation.
_LONGEST_PROBE = 4
_CATCH_DEVICE_ERRORS = frozenset({"Exception", "BaseException", "RuntimeError", "AssertionError", "TypeError"})


def run_with(context: Context, node: cst.With) -> None:
    with context.under():
        for item in node.items:
            value = expressions.evaluate(context, item.item)
            context.hooks.block_entered(context, value, item.item)
            if item.asname:
                assignments.assign(context, item.asname.name, value if isinstance(value, Const) else Opaque())
        context.frame.nesting += 1
        statements.execute(context, node.body.body)
        context.frame.nesting -= 1


def _recovers(context: Context, handler: cst.ExceptHandler | cst.ExceptStarHandler) -> bool:
    caught = [part.value for part in handler.type.elements] if type(handler.type) is cst.Tuple else [handler.type]
    catches = any(kind is None or context.name_of(kind) in _CATCH_DEVICE_ERRORS for kind in caught)
    return catches and not statements.ends_in_failure(context, handler.body.body)


def run_try(context: Context, node: cst.Try | cst.TryStar) -> None:
    def attempt() -> None:
        probing = len(node.body.body) <= _LONGEST_PROBE and any(_recovers(context, each) for each in node.handlers)
        with context.under(errors_expected=probing or context.mode.errors_expected):
            statements.execute(context, node.body.body)
        if node.orelse:
            statements.execute(context, node.orelse.body.body)

    def recover(index: int) -> None:
        handler = node.handlers[index]

        def handle() -> None:
            if handler.name:
                assignments.assign(context, handler.name.name, Opaque())
            # The handler may be the fallback for a missing GPU, and what the body did before it failed is unknown.
            with context.under(errors_expected=True):
                statements.execute(context, handler.body.body)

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
        statements.execute(context, node.finalbody.body.body)
        context.alive = context.alive and was_alive
    context.frame.nesting -= 1
