"""`with` and `try` statements."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import libcst as cst

from torchdevlint.analysis.core import branches, escapes
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Suspended
from torchdevlint.analysis.interpreter import assignments, attributes, expressions, functions, statements
from torchdevlint.domain.conditions import ATTEMPT, atom
from torchdevlint.domain.devices import Why
from torchdevlint.domain.values import NONE, Const, Opaque, Value
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.domain import signs

# A handler around more than this is a safety net, not a test of one operation.
_LONGEST_PROBE = 4
_CATCH_DEVICE_ERRORS = frozenset({"Exception", "BaseException", "RuntimeError", "AssertionError", "TypeError"})
_MOST_YIELDS = 2  # the block is run once for each
_LOOPS = (cst.For, cst.While)


def run_with(context: Context, node: cst.With, position: int = 0) -> None:
    frame = context.frame
    if position == len(node.items):
        frame.nesting += 1
        statements.execute(context, node.body.body)
        frame.nesting -= 1
        return
    item = node.items[position]
    manager = expressions.evaluate(context, item.item)

    def block(entered: Value, clean_up: Callable[[], object] | None = None) -> None:
        if item.asname:
            assignments.assign(context, item.asname.name, entered)
        outer = frame.cleanups
        frame.cleanups += (clean_up,) if clean_up else ()
        run_with(context, node, position + 1)
        frame.cleanups = outer

    with context.under():
        if type(manager) is Suspended and _run_generator(context, manager, block):
            return
        context.hooks.block_entered(context, manager, item.item)
        site = context.site(item.item)
        if (entered := attributes.call_special(context, manager, "__enter__", site)) is None:
            escapes.escape(context, manager)
            block(manager if type(manager) is Const else Opaque())
            return
        leave = partial(attributes.call_special, context, manager, "__exit__", site, NONE, NONE, NONE)
        block(entered, leave)
        if context.alive:
            leave()


def _run_generator(context: Context, manager: Suspended, block: Callable[[Value, Callable[[], object]], None]) -> bool:
    """Run a `@contextmanager` function with the block in the place of its `yield`. False if that cannot be done."""
    function, outer = manager.function, context.frame
    try:
        is_followed = function.index.returns <= _MOST_YIELDS and not functions.obstacle(context, function)
    except UnreadableSourceError:
        is_followed = False

    def lose_track() -> None:
        context.hooks.passed_over(context, function, manager.call, manager.receiver, Why.BUDGET)

    if not is_followed:
        lose_track()
        return False
    frame, survived = functions.prepare(context, function, manager.call, manager.receiver), list[bool]()

    def on_yield(value: Value) -> None:
        inner, context.frame = context.frame, outer
        block(value, lose_track)  # a `return` in the block skips the rest of the function
        context.frame = inner
        survived.append(context.alive)

    frame.on_yield = on_yield
    functions.run(context, frame)
    context.alive = not survived or any(survived)
    return bool(survived)


def _recovers(context: Context, handler: cst.ExceptHandler | cst.ExceptStarHandler) -> bool:
    caught = [part.value for part in handler.type.elements] if type(handler.type) is cst.Tuple else [handler.type]
    if not any(kind is None or context.name_of(kind) in _CATCH_DEVICE_ERRORS for kind in caught):
        return False
    if statements.ends_in_failure(context, handler.body.body):
        return False
    return not any(signs.handles_lack_of_memory(context.site(part).index) for part in handler.body.body)


def run_try(context: Context, node: cst.Try | cst.TryStar) -> None:
    def attempt() -> None:
        is_short = len(node.body.body) <= _LONGEST_PROBE and not any(type(part) in _LOOPS for part in node.body.body)
        probing = is_short and any(_recovers(context, each) for each in node.handlers)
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
