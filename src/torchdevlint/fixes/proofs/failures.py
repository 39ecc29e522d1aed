"""Whether an error at some place may be caught, and whether unseen code runs between two places."""

from __future__ import annotations

from bisect import bisect_left

import libcst as cst

from torchdevlint.fixes.proofs.graph_uses import calls_of
from torchdevlint.flow.names import Flow, once_per_file
from torchdevlint.flow.tree import Position, children, descendants
from torchdevlint.semantics import conventions, guarantees, layers, operators
from torchdevlint.source import syntax

# These come from no statement that a fix crosses or changes.
_OTHER_ERRORS = frozenset(
    {"ImportError", "ModuleNotFoundError", "KeyboardInterrupt", "StopIteration", "OutOfMemoryError"}
)
# Nor does a missing GPU raise these.
NO_DEVICE_ERRORS = _OTHER_ERRORS | {"OSError", "IOError", "FileNotFoundError", "EOFError", "KeyError", "ValueError"}
_RUN_CODE = (cst.Call, cst.Import, cst.ImportFrom)
_KNOWN_PACKAGES = ("torch.", "builtins.", "math.")


def may_be_caught(flow: Flow, node: cst.CSTNode, others: frozenset[str] = _OTHER_ERRORS) -> bool:
    """Whether code in this file may catch an error here, so that a run in which it is raised still works."""
    if is_under_handler(flow, node, others):
        return True
    outer = next((each for each in flow.ancestors(node) if isinstance(each, cst.FunctionDef | cst.Lambda)), None)
    return (
        _has_catching_caller(flow, outer, others)
        if type(outer) is cst.FunctionDef
        else bool(outer and _catches(flow, others))
    )


@once_per_file
def _has_catching_caller(flow: Flow, start: cst.FunctionDef, others: frozenset[str]) -> bool:
    waiting, seen = [start], {start}
    while waiting:
        function = waiting.pop()
        decorators = {flow.name_of(each.decorator) for each in function.decorators}
        if "property" in decorators:  # `getattr` swallows its errors
            return True
        is_implicit = function.name.value == "forward" or function.name.value.startswith("__")
        is_lazy = any(type(part) is cst.Yield for part in descendants(function.body))
        if (decorators or is_implicit or is_lazy or is_handed_around(flow, function)) and _catches(flow, others):
            return True  # it may run anywhere
        for call in calls_of(flow, function):
            if is_under_handler(flow, call, others) or (
                type(flow.scopes[call].node) is cst.Lambda and _catches(flow, others)
            ):
                return True
            if (caller := flow.function(call)) and caller not in seen:
                seen.add(caller)
                waiting.append(caller)
    return False


def is_handed_around(flow: Flow, function: cst.FunctionDef) -> bool:
    name = function.name.value
    return len(flow.attributes(name) if flow.owner(function) else flow.reads_of(name)) > len(calls_of(flow, function))


def is_under_handler(flow: Flow, node: cst.CSTNode, others: frozenset[str] = _OTHER_ERRORS) -> bool:
    position = flow.start(node)
    for outer in flow.ancestors(node):
        if isinstance(outer, cst.Try | cst.TryStar) and flow.holds(outer.body, position):
            last = descendants(outer.finalbody) if outer.finalbody else ()
            if any(isinstance(part, cst.Return | cst.Break | cst.Continue) for part in last):
                return True
            if any(_may_catch(handler.type, others) and not _only_raises(handler.body) for handler in outer.handlers):
                return True
        elif type(outer) is cst.With and any(_may_swallow(flow, each.item) for each in outer.items):
            return True
    return False


def _may_catch(kind: cst.CSTNode | None, others: frozenset[str]) -> bool:
    if type(kind) is cst.Tuple:
        return any(_may_catch(each.value, others) for each in kind.elements)
    return kind is None or syntax.last_name(kind) not in others


def _only_raises(handler: cst.CSTNode) -> bool:
    *before, last = (statement for _, statement in children(handler))
    return type(last) is cst.Raise and all(type(each) is cst.Expr for each in before)


def _may_swallow(flow: Flow, manager: cst.CSTNode) -> bool:
    name = flow.name_of(manager)
    is_own = bool(flow.functions(name) or (flow.functions("__exit__") and not flow.callee(manager)))
    return is_own or name in conventions.EXPECTS_ERROR


@once_per_file
def _catches(flow: Flow, others: frozenset[str]) -> bool:
    """Whether a handler, or a future, may hold the error of a function that is not named there."""
    calls = (part for block in flow.try_and_with_blocks() for part in descendants(block) if type(part) is cst.Call)
    unnamed = (call for call in calls if not flow.callee(call) or flow.callee(call).startswith("builtins."))
    is_held = any(map(flow.attributes, ("submit", "assertRaises", "assertRaisesRegex", "raises")))
    return is_held or any(is_under_handler(flow, call, others) for call in unnamed)


def always_follows(flow: Flow, start: cst.CSTNode, later: cst.CSTNode) -> bool:
    """A run that does its work gets from one to the other, and ends with an error there."""
    if not flow.leads_to(start, later) or may_be_caught(flow, later):
        return False
    exits = _calls_that_exit(flow)
    return bisect_left(exits, flow.start(start)) >= bisect_left(exits, flow.start(flow.statement(later)))


@once_per_file
def _calls_that_exit(flow: Flow) -> list[Position]:
    """Of the file's own functions that may end the program without an error."""
    named = (*flow.reads_of("SystemExit"), *flow.reads_of("exit"), *flow.attributes("exit"))
    functions = {function for each in named if (function := flow.function(each))}
    return sorted(flow.start(call) for function in functions for call in calls_of(flow, function))


def runs_unseen_code(flow: Flow, first: cst.CSTNode, last: cst.CSTNode) -> bool:
    """Whether a call or an import between the two may raise, end the program or change a value unseen."""
    start, end = flow.spans[first][1], flow.start(last)
    outer = next(each for each in (first, *flow.ancestors(first)) if flow.holds(flow.parents[each], end))
    block = flow.parents[outer]
    is_block = isinstance(block, cst.BaseSuite | cst.Module)
    around = flow.statements_between(block, flow.start(outer), end) if is_block else [block]
    parts = (part for each in around for part in descendants(each))
    between = [part for part in parts if isinstance(part, _RUN_CODE) and start < flow.spans[part][1] < end]
    return not all(type(part) is cst.Call and _is_known(flow, part) for part in between)


def _is_known(flow: Flow, call: cst.Call) -> bool:
    method = syntax.method_of(call)
    if function := flow.callee(call):
        return function.startswith(_KNOWN_PACKAGES) and flow.name_of(call) not in ("load", "open")
    is_move = method in guarantees.MOVES and not flow.class_of_self(syntax.root_of(call))
    is_plain = is_move or method in ("size", "dim", "parameters") or method in layers.MODULE_RETURNS_SELF
    return is_plain or operators.signature(f"Tensor.{method}") is not None
