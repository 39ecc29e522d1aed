"""Whether an error at some place may be caught, and whether unseen code runs between two places."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.semantics import conventions, guarantees, layers, operators

# These come from no statement that a fix crosses or changes.
_OTHER_ERRORS = frozenset(
    {"ImportError", "ModuleNotFoundError", "KeyboardInterrupt", "StopIteration", "OutOfMemoryError"}
)
# Nor does a missing GPU raise these.
NO_DEVICE_ERRORS = _OTHER_ERRORS | {"OSError", "IOError", "FileNotFoundError", "EOFError", "KeyError", "ValueError"}
_KNOWN_PACKAGES = ("torch.", "builtins.", "math.")


def _mentions(function: ir.Function) -> Sequence[ir.Instruction]:
    return (function.file.attributes if function.owner else function.file.reads_of)(function.name)


def calls_of(function: ir.Function) -> list[ir.Call]:
    """The calls in its file of anything with the function's name."""
    return [each.parent for each in _mentions(function) if type(each.parent) is ir.Call]


def is_handed_around(function: ir.Function) -> bool:
    return not all(map(lookups.is_called, _mentions(function)))


def with_callers(function: ir.Function) -> Iterator[ir.Function]:
    """The function, then those of its file that lead to it."""
    found, seen = [function], {function, None}
    for each in found:
        yield each
        fresh = {call.function for call in calls_of(each)} - seen
        seen |= fresh
        found += filter(None, fresh)


def may_be_caught(node: ir.Instruction, others: frozenset[str] = _OTHER_ERRORS) -> bool:
    """Whether code in this file may catch an error here, so that a run in which it is raised still works."""
    if is_under_handler(node, others):
        return True
    outer = next((each for each in node.ancestors if isinstance(each, ir.Routine)), None)
    if type(outer) is ir.Function:
        return _has_catching_caller(outer, others)
    return bool(outer and _catches(node.file, others))


@ir.remembered
def _has_catching_caller(start: ir.Function, others: frozenset[str]) -> bool:
    for function in with_callers(start):
        calls, is_implicit = calls_of(function), function.name == "forward" or function.name.startswith("__")
        is_lazy = any(type(part) is ir.Yield for part in function.body.descendants)
        is_deferred = is_lazy or any(type(call.scope.node) is ir.Lambda for call in calls)
        runs_anywhere = function.decorators or is_implicit or is_deferred or is_handed_around(function)
        if runs_anywhere and _catches(start.file, others):
            return True
        # `getattr` swallows a property's errors.
        if "property" in lookups.decorators(function) or any(is_under_handler(call, others) for call in calls):
            return True
    return False


def is_under_handler(node: ir.Instruction, others: frozenset[str] = _OTHER_ERRORS) -> bool:
    for outer in (each for each in node.ancestors if type(each) is ir.Try and each.body.holds(node)):
        last = outer.finalbody.descendants if outer.finalbody else ()
        is_dropped = any(isinstance(part, ir.Return | ir.Jump) for part in last)
        if is_dropped or any(_may_catch(each, others) for each in outer.handlers):
            return True
    return any(map(_may_swallow, lookups.managers_around(node)))


def _may_catch(handler: ir.Handler, others: frozenset[str]) -> bool:
    *before, last = handler.body.statements
    if type(last) is ir.Raise and all(type(each) is ir.Discard for each in before):
        return False
    return handler.caught is None or not others.issuperset(map(ir.last_name, lookups.members(handler.caught)))


def _may_swallow(manager: ir.Instruction) -> bool:
    name = ir.name_of(manager)
    is_own = bool(manager.file.functions(name) or (manager.file.functions("__exit__") and not ir.callee(manager)))
    return is_own or name in conventions.EXPECTS_ERROR


@ir.remembered
def _catches(file: ir.File, others: frozenset[str]) -> bool:
    """Whether a handler, or a future, may hold the error of a function that is not named there."""
    calls = lookups.calls_in(*file.all(ir.Try), *file.all(ir.With))
    unnamed = (call for call in calls if not ir.callee(call) or ir.callee(call).startswith("builtins."))
    is_held = any(map(file.attributes, ("submit", "assertRaises", "assertRaisesRegex", "raises")))
    return is_held or any(is_under_handler(call, others) for call in unnamed)


def always_follows(start: ir.Instruction, later: ir.Instruction) -> bool:
    """A run that does its work gets from one to the other, and ends with an error there."""
    if not ir.leads_to(start, later) or may_be_caught(later):
        return False
    exits = _calls_that_exit(start.file)
    return bisect_left(exits, start.order) >= bisect_left(exits, later.statement.order)


@ir.remembered
def _calls_that_exit(file: ir.File) -> list[int]:
    """Of the file's own functions that may end the program without an error."""
    functions = {each.function for each in (*file.reads_of("SystemExit"), *lookups.mentions(file, "exit"))}
    return sorted(call.order for function in filter(None, functions) for call in calls_of(function))


def runs_unseen_code(first: ir.Instruction, last: ir.Instruction) -> bool:
    """Whether a call or an import between the two may raise, end the program or change a value unseen."""
    outer = next(each for each in (first, *first.ancestors) if each.parent.holds(last))
    begun = first.file.instructions[outer.number : last.number]
    between = (each for each in begun if first.done < each.done < last.order)
    return any(type(each) is ir.Import or (type(each) is ir.Call and not _is_known(each)) for each in between)


def _is_known(call: ir.Call) -> bool:
    method = ir.method_of(call)
    if function := ir.callee(call):
        return function.startswith(_KNOWN_PACKAGES) and ir.name_of(call) not in ("load", "open")
    is_move = method in guarantees.MOVES and not ir.class_of_self(ir.root_of(call))
    is_plain = is_move or method in ("size", "dim", "parameters") or method in layers.MODULE_RETURNS_SELF
    return is_plain or operators.signature(f"Tensor.{method}") is not None
