"""Run both arms of a branch and merge what they changed."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import islice

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.frames import Outcome
from torchdevlint.analysis.core.state import Changes, Fact, Path, Table, conditions_on
from torchdevlint.domain.conditions import TRUE, Condition, atom, both, decide, either, negate
from torchdevlint.domain.values import Slot, Value

Arm = Callable[[], Value | None]
_LONGEST_PATH = 12


def branch(
    context: Context, condition: Condition, then: Arm, otherwise: Arm, test: ir.Instruction | None = None
) -> Value | None:
    """Inside both arms, `test` counts among those that lead there."""
    if test:
        context.tests.append(context.site(test))
        value = branch(context, condition, then, otherwise)
        context.tests.pop()
        return value
    state, frame = context.state, context.frame
    known = decide(condition, state.facts)
    if known is not None:
        if context.loop:
            context.loop.pruned = True
        return then() if known else otherwise()
    mark, path, outcomes = len(state.trail), state.path, []
    frame.nesting += 1
    for assumed, arm in ((condition, then), (negate(condition), otherwise)):
        state.assume(assumed)
        context.alive = True
        value = arm()
        if context.alive:
            outcomes.append(leave(context, mark, path, value))
        state.undo(mark)
    frame.nesting -= 1
    if len(outcomes) < 2:
        return merge(context, outcomes)
    (first, second), side = outcomes, state.gpu_side
    value = merge(context, [first._replace(condition=condition), second])
    if condition.gpu and state.gpu_side != side:  # a test that both arms survive guards nothing after it
        state.write(state.facts, Fact.GPU_SIDE, side)
    if first.condition.size + second.condition.size > condition.size + negate(condition).size:
        state.assume(either(first.condition, second.condition), guards=False)  # an arm has lost paths to an exit
    return value


def leave(context: Context, mark: int, path: Path, value: Value | None = None) -> Outcome:
    """The present state, as a way out of the construct that began at `mark` and `path`."""
    taken = list(islice(conditions_on(context.state.path, path), _LONGEST_PATH + 1))
    if len(taken) > _LONGEST_PATH:
        taken = [taken[0], atom()]
    return Outcome(reduce(both, taken, TRUE), context.state.changes(mark), value)


def fold(context: Context, outcome: Outcome, mark: int, seen: dict[int, object]) -> Outcome:
    """Add the present state to an outcome, at the cost of the writes that are not yet in `seen`."""
    trail, fresh = context.state.trail, Changes()
    for position in range(len(trail) - 1, mark - 1, -1):
        cells, key, _ = entry = trail[position]
        if id(entry) in seen:
            break
        seen[id(entry)] = entry
        fresh[id(cells), key] = (cells, key, cells.get(key))
    earlier = {name: outcome.changes.pop(name) for name in fresh if name in outcome.changes}
    outcome.changes.update(_joined(atom(), earlier, fresh, context.state.facts))
    return outcome._replace(condition=atom())


def merge(context: Context, outcomes: Sequence[Outcome]) -> Value | None:
    """Continue from all of these outcomes. The state must be the one that they started from."""
    context.alive = bool(outcomes)
    if not outcomes:
        return None
    state = context.state
    changes, value = outcomes[-1].changes, outcomes[-1].value
    for outcome in reversed(outcomes[:-1]):
        condition = atom() if outcome.condition is TRUE else outcome.condition
        changes = _joined(condition, outcome.changes, changes, state.facts)
        if outcome.value is not None and value is not None:
            value = joins.join(condition, outcome.value, value)
    for cells, key, new in changes.values():
        if new is not None:
            state.write(cells, key, new)
    return value


def _joined(condition: Condition, then: Changes, otherwise: Changes, facts: Table) -> Changes:
    joined: Changes = {}
    for name, (cells, key, _) in {**then, **otherwise}.items():
        old = cells.get(key)
        first = then[name][2] if name in then else old
        second = otherwise[name][2] if name in otherwise else old
        if first is second:
            joined[name] = (cells, key, first)
        elif cells is facts:
            continue
        elif first is None or second is None:
            # It exists on one path only, and the other path fails if it is read.
            joined[name] = (cells, key, first or second)
        else:
            join = joins.join_places if key is Slot.PLACE else joins.join
            joined[name] = (cells, key, join(condition, first, second))
    return joined
