"""What always runs together: one instruction dominates or post-dominates the other. The regions make that a walk up."""

from bisect import bisect_left

from torchdevlint.ir import instructions as ir
from torchdevlint.ir.files import remembered
from torchdevlint.ir.patterns import name_of

_EXITS = (ir.Return, ir.Raise, ir.Jump, ir.Assert, ir.Yield)
ENDS_PROCESS = frozenset({"exit", "_exit", "quit", "abort"})


def runs_with(node: ir.Instruction, companion: ir.Instruction) -> bool:
    """Whether, whenever `node` runs, `companion` has run or will run, unless the program fails first."""
    return _is_unconditional(node, companion, ()) and not exits_between(node, companion)


def leads_to(node: ir.Instruction, later: ir.Instruction) -> bool:
    """Like `runs_with`, for a run that does its work: it enters its loops, and gets past its own checks."""
    if not _is_unconditional(node, later, (ir.For, ir.While, ir.Try)):
        return False
    return not any(_skips(each, later) for each in exits_between(node, later))


def exits_between(first: ir.Instruction, second: ir.Instruction) -> list[ir.Instruction]:
    exits = _exits(first.scope.runner.node)
    start, end = (bisect_left(exits, each.order, key=lambda each: each.done) for each in (first, second))
    return exits[start:end]


@remembered
def _exits(runner: ir.Instruction) -> list[ir.Instruction]:
    found = (
        each
        for each in runner.descendants
        if isinstance(each, _EXITS) or (type(each) is ir.Call and name_of(each) in ENDS_PROCESS)
    )
    return sorted((each for each in found if each.scope.runner.node is runner), key=lambda each: each.done)


def _is_unconditional(node: ir.Instruction, part: ir.Instruction, entered: tuple[type, ...]) -> bool:
    if node.scope.runner is not part.scope.runner:
        return False
    while not part.holds(node):
        is_entered = type(part.parent) in entered and part is getattr(part.parent, "body", None)
        if not is_entered and not _always_runs(part):
            return False
        part = part.parent
    return True


def _always_runs(part: ir.Instruction) -> bool:
    """Whenever its parent does."""
    match part.parent:
        case ir.If(test=sure) | ir.Choice(test=sure) | ir.While(test=sure) | ir.Assert(test=sure):
            return part is sure
        case ir.For(source=sure) | ir.Clause(source=sure) | ir.Logic(left=sure) | ir.Comprehension(clauses=[sure, *_]):
            return part is sure
        case ir.Compare("", left=sure, parent=ir.Compare("")):
            return part is sure
    return not isinstance(part.parent, ir.Routine | ir.Try)


def _skips(jump: ir.Instruction, later: ir.Instruction) -> bool:
    if type(jump) is ir.Jump:
        loop = next((each for each in jump.ancestors if isinstance(each, ir.For | ir.While)), jump.file.body)
        return loop.holds(later)
    if type(jump) is ir.Raise:
        return jump.error is not None and name_of(jump.error) == "SystemExit"
    return type(jump) is not ir.Assert
