"""Whether an error at some place may be caught, and whether unseen code runs between two places."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from torchdevlint import ir
from torchdevlint.domain.sites import Activation, Role, Site
from torchdevlint.fixes.proofs import lookups, users
from torchdevlint.linker import Project, names, values
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import conventions, guarantees, layers, operators

# These come from no statement that a fix crosses or changes.
_OTHER_ERRORS = frozenset(
    {"ImportError", "ModuleNotFoundError", "KeyboardInterrupt", "StopIteration", "OutOfMemoryError"}
)
# What torch raises for a mix of devices, a missing GPU or `.numpy()`, with their bases.
_DEVICE_ERRORS = frozenset({"RuntimeError", "AssertionError", "TypeError", "Exception", "BaseException"})
_KNOWN_PACKAGES = ("torch.", "builtins.", "math.")
_HOLD_ERRORS = ("submit", "assertRaises", "assertRaisesRegex", "raises")
_TRACEBACKS = frozenset({"print_exc", "format_exc", "exception"})
_MESSAGES = frozenset({"print", "format", "str", "info", "warning", "error", "critical"})
_EXITS = ("SystemExit", "exit", "quit", "_exit")
_MOST_FUNCTIONS = 200
_MOST_CALLERS = 3


def calls_of(function: ir.Function) -> list[ir.Call]:
    """The calls in its file of anything with the function's name."""
    named = (function.file.attributes if function.owner else function.file.reads_of)(function.name)
    return [each.parent for each in named if type(each.parent) is ir.Call]


def with_callers(project: Project, function: ir.Function) -> Iterator[ir.Function]:
    """The function, then those that lead to it."""
    return closure([function], lambda each: filter(None, (call.function for call in names.calls_of(project, each))))


def may_be_caught(project: Project, node: ir.Instruction, at_once: bool = False) -> bool:
    """Whether the project may catch an error here, so that a run in which it is raised still works.

    With `at_once`, only torch's own error counts, and none from the code on the way there.
    """
    if is_under_handler(project, node, at_once) or project.unlinked_users(
        node.file, "except", *conventions.EXPECTS_ERROR
    ):
        return True
    outer = next((each for each in node.ancestors if isinstance(each, ir.Routine)), None)
    if type(outer) is ir.Function:
        return project.remembered(_has_catching_caller, outer, at_once)
    return bool(outer and project.remembered(_catches, node.file, at_once))


def _has_catching_caller(project: Project, start: ir.Function, at_once: bool) -> bool:
    for count, function in enumerate(with_callers(project, start)):
        calls, file = names.calls_of(project, function), function.file
        is_protocol = function.name.startswith("__") and not (function.name == "__init__" and calls)
        is_lazy = is_protocol or any(type(part) is ir.Yield for part in function.body.descendants)
        is_value = bool(function.decorators) or function.name in ("forward", "__call__")
        is_value |= names.is_handed_around(project, function) or any(type(c.scope.node) is ir.Lambda for c in calls)
        if ((is_value or is_lazy) and project.remembered(_catches, file, at_once)) or count > _MOST_FUNCTIONS:
            return True
        if is_value and project.remembered(_calls_value_under_handler, file, at_once):
            return True
        # `getattr` swallows a property's errors.
        if "property" in lookups.decorators(function) or any(
            is_under_handler(project, call, at_once) for call in calls
        ):
            return True
    return False


def _calls_value_under_handler(project: Project, near: ir.File, at_once: bool) -> bool:
    """Whether another file's handler is around a call such as `model(x)`, however many functions down."""
    files = project.files_naming("try", *conventions.EXPECTS_ERROR, near=near)
    blocks = (each for file in files if file is not near for each in (*file.all(ir.Try), *file.all(ir.With)))
    waiting, seen = (
        [call for call in lookups.calls_in(*blocks) if is_under_handler(project, call, at_once)],
        set[ir.Routine](),
    )
    for call in waiting:
        called = values.callees(project, call)
        is_method = ir.method_of(call) and not any(each.stored for each in project.attributes(ir.name_of(call), near))
        if not (called or is_method or ir.callee(call)) or len(seen) > _MOST_FUNCTIONS:
            return True
        waiting += lookups.calls_in(*(each for each in called if each not in seen))
        seen.update(called)
    return False


def is_under_handler(project: Project, node: ir.Instruction, at_once: bool = False) -> bool:
    for outer in (each for each in node.ancestors if type(each) is ir.Try and each.body.holds(node)):
        last = outer.finalbody.descendants if outer.finalbody else ()
        is_dropped = any(isinstance(part, ir.Return | ir.Jump) for part in last)
        if is_dropped or any(_may_catch(project, each, at_once) for each in outer.handlers):
            return True
    return any(_may_swallow(project, each) for each in lookups.managers_around(node))


def _may_catch(project: Project, handler: ir.Handler, at_once: bool) -> bool:
    *before, last = handler.body.statements
    if type(last) is ir.Raise and all(type(each) is ir.Discard for each in before):
        # An error of another class may be what some handler further out waits for.
        if not at_once or last.error is None or ir.dotted(last.error) == ir.dotted(handler.target):
            return False
    if _only_prints_the_traceback(handler) and _ends_program(project, handler.parent):
        return False  # as Python itself would
    kinds = lookups.members(handler.caught) if handler.caught else []
    return not kinds or not all(
        ir.last_name(each) in _OTHER_ERRORS or (at_once and _is_other(project, each)) for each in kinds
    )


def _only_prints_the_traceback(handler: ir.Handler) -> bool:
    called = {ir.name_of(each) for each in lookups.calls_in(handler.body)}
    is_straight = all(type(each) is ir.Discard for each in handler.body.statements)
    return is_straight and called <= _TRACEBACKS | _MESSAGES and not called.isdisjoint(_TRACEBACKS)


def _ends_program(project: Project, statement: ir.Instruction, depth: int = _MOST_CALLERS) -> bool:
    """Nothing runs after it."""
    for part in (statement, *statement.ancestors):
        if type(part) is ir.Function:
            calls = users.all_calls(project, part) if depth else []
            are_dropped = bool(calls) and all(type(each.parent) is ir.Discard for each in calls)
            return are_dropped and all(_ends_program(project, each.parent, depth - 1) for each in calls)
        is_last = type(part.parent) is not ir.Block or part in (part.parent, part.parent.statements[-1])
        if not is_last or isinstance(part, ir.For | ir.While | ir.Class) or getattr(part, "finalbody", None):
            return False
    return ir.is_under_main_guard(statement) or not users.is_imported(project, statement.file)


def _is_other(project: Project, caught: ir.Instruction) -> bool:
    """A class that is no base of a device's error. A variable may hold any."""
    if found := names.definitions(project, caught):
        return all(type(each) is ir.Class for each in found)
    package, _, name = ir.qualified(caught).rpartition(".")
    return bool(package) and not package.startswith("torch") and not name.isupper() and name not in _DEVICE_ERRORS


def _may_swallow(project: Project, manager: ir.Instruction) -> bool:
    name = ir.name_of(manager)
    is_own = bool(manager.file.functions(name) or (manager.file.functions("__exit__") and not ir.callee(manager)))
    found = names.definitions(project, manager.func) if type(manager) is ir.Call else []
    parts = [part for each in found for part in each.descendants]
    exits = (each for each in parts if type(each) is ir.Function and each.name == "__exit__")
    is_own |= ir.Handler in map(type, parts) or any(
        not ir.is_const(one, False, None) for each in exits for one in values.results(each)
    )
    return is_own or name in conventions.EXPECTS_ERROR


def _catches(project: Project, file: ir.File, at_once: bool) -> bool:
    """Whether a handler, or a future, may hold the error of a function that is not named there."""
    calls = lookups.calls_in(*file.all(ir.Try), *file.all(ir.With))
    unnamed = (call for call in calls if not ir.callee(call) or ir.callee(call).startswith("builtins."))
    is_held = any(map(file.attributes, _HOLD_ERRORS))
    return is_held or any(is_under_handler(project, call, at_once) for call in unnamed)


def always_follows(project: Project, start: ir.Instruction, *places: ir.Instruction) -> bool:
    """A run that does its work gets from the start to one of the places, and ends with an error there."""
    return _ends_at(project, start, (each for each in places if not may_be_caught(project, each)))


def _ends_at(project: Project, start: ir.Instruction, places: Iterable[ir.Instruction]) -> bool:
    goals = [each for each in places if each.scope.runner is start.scope.runner]
    forks = {each for goal in goals for each in goal.ancestors if type(each) is ir.If and each.order > start.order}
    # An `if` is as good as a goal where each of its ways leads to one.
    for fork in sorted(forks, key=lambda each: -each.order):
        rest = (each for each in fork.parent.operands if each.order > fork.done)
        ways = (fork.body, fork.orelse or (next(rest, None) if type(fork.parent) is ir.Block else None))
        if all(way and any(way.order <= each.order and _gets_to(project, way, each) for each in goals) for way in ways):
            goals.append(fork.test)
    return any(_gets_to(project, start, each) for each in goals)


def may_run_other_code(failure: Site, edit: Site) -> bool:
    """An edit holds for every caller and subclass, and one may replace a function on the way to the failure."""
    outer = set(edit.activation.chain())
    for inner in (each for each in failure.activation.chain() if each not in outer):
        if inner.call and type(call := inner.call.node) is ir.Call:
            callback = None if inner.role is Role.FORWARD else ir.parameter(call.func)
            if users.is_replaceable(edit.project, call.func) or (callback and users.varies(edit.project, callback)):
                return True
    return False


def with_failing_calls(failures: Iterable[Site]) -> set[Site]:
    """These places, and each call on the way to them that ends at one whichever path it takes."""
    places: dict[Activation, set[Site]] = defaultdict(set)
    for site in failures:
        places[site.activation].add(site)
    for run in sorted({outer for each in places for outer in each.chain()}, key=lambda each: -each.depth):
        nodes = (each.node for each in places[run] if not is_under_handler(each.project, each.node))
        if (
            run.call
            and run.function
            and runs_when_called(run.function)
            and _ends_at(run.call.project, run.function.body, nodes)
        ):
            places[run.call.activation].add(run.call)
    return set().union(*places.values())


def _gets_to(project: Project, start: ir.Instruction, later: ir.Instruction) -> bool:
    exits = project.remembered(_calls_that_exit, start.file)
    return ir.leads_to(start, later) and bisect_left(exits, start.order) >= bisect_left(exits, later.statement.order)


def _calls_that_exit(project: Project, file: ir.File) -> list[int]:
    """Of the project's functions that may end the program without an error."""
    exits = [each for other in project.files_naming(*_EXITS, near=file) for each in lookups.mentions(other, *_EXITS)]
    functions = {each.function for each in exits if each.function}
    for each in exits:
        if each.function and not any(map(_tells_of_failure, getattr(each.parent, "positional", ()))):
            functions.update(with_callers(project, each.function))
    calls = (call for function in functions for call in names.calls_of(project, function))
    return sorted(call.order for call in calls if call.file is file)


def _tells_of_failure(status: ir.Instruction) -> bool:
    return lookups.is_text(status) or (ir.is_number(status) and not ir.is_const(status, 0))


def runs_when_called(function: ir.Routine | None) -> bool:
    """A generator waits for its reader, and a decorator may skip the call."""
    if type(function) is not ir.Function:
        return True
    is_lazy = any(type(each) is ir.Yield for each in function.body.descendants)
    return not is_lazy and lookups.decorators(function) <= conventions.TRANSPARENT_DECORATORS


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
