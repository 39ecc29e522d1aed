"""Whether an error at some place may be caught, and whether unseen code runs between two places."""

from __future__ import annotations

import libcst as cst

from torchdevlint.flow.fates import calls_of
from torchdevlint.flow.names import Flow, once_per_file
from torchdevlint.flow.tree import descendants
from torchdevlint.semantics import conventions, guarantees, layers, operators
from torchdevlint.source import syntax

# These come from no statement that a fix crosses or changes.
_OTHER_ERRORS = frozenset({"ImportError", "ModuleNotFoundError", "KeyboardInterrupt"})
_PLAIN_DECORATORS = conventions.NO_GRAD | {"staticmethod", "classmethod", "autocast"}
_RUN_CODE = (cst.Call, cst.Import, cst.ImportFrom)
_KNOWN_PACKAGES = ("torch.", "builtins.", "math.")


def may_be_caught(flow: Flow, node: cst.CSTNode) -> bool:
    """Whether code in this file may catch an error here, so that a run in which it is raised still works."""
    if _is_under_handler(flow, node):
        return True
    function = flow.function(node)
    return function is not None and _has_catching_caller(flow, function)


@once_per_file
def _has_catching_caller(flow: Flow, start: cst.FunctionDef) -> bool:
    waiting, seen = [start], {start}
    while waiting:
        function = waiting.pop()
        # A decorator may hold a handler, and `getattr` swallows an error in a property.
        if any(flow.name_of(each.decorator) not in _PLAIN_DECORATORS for each in function.decorators):
            return True
        if _is_handed_around(flow, function) or any(type(part) is cst.Yield for part in descendants(function.body)):
            return True  # it may run anywhere
        is_implicit = function.name.value == "forward" or function.name.value.startswith("__")
        if is_implicit and _guards_an_object_call(flow):
            return True
        for call in calls_of(flow, function):
            if _is_under_handler(flow, call):
                return True
            if (caller := flow.function(call)) and caller not in seen:
                seen.add(caller)
                waiting.append(caller)
    return False


def _is_handed_around(flow: Flow, function: cst.FunctionDef) -> bool:
    name = function.name.value
    return len(flow.attributes(name) if flow.owner(function) else flow.reads_of(name)) > len(calls_of(flow, function))


def _is_under_handler(flow: Flow, node: cst.CSTNode) -> bool:
    position = flow.start(node)
    for outer in flow.ancestors(node):
        if type(outer) is cst.Lambda:
            return True
        if isinstance(outer, cst.Try | cst.TryStar) and flow.holds(outer.body, position):
            last = descendants(outer.finalbody) if outer.finalbody else ()
            if any(isinstance(part, cst.Return | cst.Break | cst.Continue) for part in last):
                return True
            if any(_may_catch(handler.type) for handler in outer.handlers):
                return True
        elif type(outer) is cst.With and not all(_lets_errors_pass(flow, each.item) for each in outer.items):
            return True
    return False


def _may_catch(kind: cst.CSTNode | None) -> bool:
    if type(kind) is cst.Tuple:
        return any(_may_catch(each.value) for each in kind.elements)
    return kind is None or syntax.last_name(kind) not in _OTHER_ERRORS


def _lets_errors_pass(flow: Flow, manager: cst.CSTNode) -> bool:
    return flow.callee(manager).startswith("torch.") or flow.name_of(manager) in conventions.PLAIN_CONTEXTS


@once_per_file
def _guards_an_object_call(flow: Flow) -> bool:
    """Any call but that of a library's function may reach a function that it does not name."""
    calls = (part for block in flow.try_and_with_blocks() for part in descendants(block) if type(part) is cst.Call)
    return any(not flow.callee(call) and _is_under_handler(flow, call) for call in calls)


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
