"""Branch conditions as small formulas, so that two tests of one flag agree."""

import operator
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

_LARGEST = 40
_MOST_ATOMS = 10

TRUTH, NONE, ATTEMPT = ("truth",), ("none",), ("attempt",)
GPU_FEATURE = 2
_TESTS: dict[str, Callable[[Any, Any], Any]] = {"==": operator.eq, ">": operator.gt, "<": operator.lt}


class Condition(NamedTuple):
    """`gpu` is 1 when the true side is the one that has a GPU, -1 when the false side is, else 0.

    It is `GPU_FEATURE`, or minus that, for a test such as `distributed` or `amp`, whose other side may well have a GPU.
    """

    op: str
    left: Any = None
    right: Any = None
    size: int = 1
    gpu: int = 0


TRUE, FALSE = Condition("true"), Condition("false")


def atom(subject: Hashable = None, test: tuple[Hashable, ...] = TRUTH, gpu: int = 0) -> Condition:
    """A test of one subject. Without a subject it is unrelated to every other condition."""
    return Condition("atom", object() if subject is None else subject, test, 1, gpu)


def negate(condition: Condition) -> Condition:
    if condition.op == "not":
        return condition.left  # type: ignore[no-any-return]
    if condition is TRUE or condition is FALSE:
        return FALSE if condition is TRUE else TRUE
    return Condition("not", condition, None, condition.size + 1, -condition.gpu)


def both(left: Condition, right: Condition) -> Condition:
    if left is FALSE or right is TRUE:
        return left
    if left is TRUE or right is FALSE:
        return right
    size, gpu = left.size + right.size, left.gpu or right.gpu
    return atom(gpu=gpu) if size > _LARGEST else Condition("and", left, right, size, gpu)


def either(left: Condition, right: Condition) -> Condition:
    return negate(both(negate(left), negate(right)))


def select(condition: Condition, then: Condition, otherwise: Condition) -> Condition:
    if otherwise == condition:
        return both(condition, then)  # the value of `a and b`
    return then if then is otherwise else either(both(condition, then), both(negate(condition), otherwise))


def decide(condition: Condition, facts: Mapping[Any, Any]) -> bool | None:
    known: bool | None = facts.get(condition)
    op = condition.op
    if known is not None or op == "atom":
        return known
    if op == "not":
        inner = decide(condition.left, facts)
        return None if inner is None else not inner
    if op == "and":
        left, right = decide(condition.left, facts), decide(condition.right, facts)
        return False if left is False or right is False else (True if left and right else None)
    return op == "true"


def implied(condition: Condition, outcome: bool = True) -> Iterator[tuple[Condition, bool]]:
    """The facts that follow once the condition has this outcome."""
    if condition.op == "not":
        yield from implied(condition.left, not outcome)
    elif condition.op == "and" and outcome:
        yield from implied(condition.left)
        yield from implied(condition.right)
    elif condition.op in ("atom", "and"):
        yield condition, outcome


def gpu_side(condition: Condition) -> int:
    """1 if the condition implies a GPU, -1 if it may hold because there is none, else 0."""
    sides = {
        part.gpu if outcome else -part.gpu
        for part, outcome in implied(condition)
        # `not (a and b)` says nothing for sure about either, unless both are about the GPU.
        # What gets past `if wanted and not available: exit()` may well have one.
        if part.op == "atom" or (part.right.gpu >= 0 if part.gpu > 0 else all(inner.gpu for inner in atoms(part)))
    }
    return 1 if max(sides, default=0) > 0 else -1 if -1 in sides else 0


def simplified(condition: Condition, facts: Mapping[Any, Any]) -> Condition:
    """What is left of the condition once its decided atoms are taken out."""
    if condition.op == "not":
        return negate(simplified(condition.left, facts))
    if condition.op == "and":
        return both(simplified(condition.left, facts), simplified(condition.right, facts))
    known = facts.get(condition)
    return condition if known is None else TRUE if known else FALSE


def atoms(condition: Condition) -> Iterator[Condition]:
    if condition.op == "atom":
        yield condition
    elif condition.left is not None:
        yield from atoms(condition.left)
        if condition.right is not None:
            yield from atoms(condition.right)


def can_hold(wanted: Sequence[Condition], path: Sequence[Condition]) -> bool:
    """Whether all of `wanted` can be true on this path. False also when that is too hard to tell."""
    relevant, subjects = list(wanted), {part.left for condition in wanted for part in atoms(condition)}
    remaining = list(path)
    while linked := [c for c in remaining if any(part.left in subjects for part in atoms(c))]:
        remaining = [c for c in remaining if c not in linked]
        relevant += linked
        subjects.update(part.left for condition in linked for part in atoms(condition))
    variables = list(dict.fromkeys(part for condition in relevant for part in atoms(condition)))
    forced = {part: (outcome,) for condition in relevant for part, outcome in implied(condition)}
    if sum(part not in forced for part in variables) > _MOST_ATOMS:
        # The long formulas only say that earlier branches did not end the run.
        short = [each for each in path if each.size <= _MOST_ATOMS]
        return len(short) < len(path) and can_hold(wanted, short)
    for outcomes in product(*(forced.get(part, (True, False)) for part in variables)):
        facts = dict(zip(variables, outcomes, strict=True))
        if all(decide(condition, facts) for condition in relevant) and all(_consistent(s, facts) for s in subjects):
            return True
    return False


def _consistent(subject: Hashable, facts: dict[Condition, bool]) -> bool:
    """Whether some one value passes all of the subject's tests against constants."""
    tests = [(part.right, outcome) for part, outcome in facts.items() if part.left == subject]
    tests = [(test, outcome) for test, outcome in tests if test in (TRUTH, NONE) or test[0] in _TESTS]
    if len(tests) < 2:
        return True
    candidates: list[Any] = [None, 0, 1, "", object()]
    for test, _ in tests:
        candidates += test[1:]
        if isinstance(test[-1], int | float):
            step = 1 if isinstance(test[-1], int) else 1e-9
            candidates += (test[-1] - step, test[-1] + step)
    return any(all(_passes(value, test) is outcome for test, outcome in tests) for value in candidates)


def _passes(value: Any, test: tuple[Any, ...]) -> bool | None:
    if len(test) == 1:
        return value is None if test == NONE else bool(value)
    try:
        return bool(_TESTS[test[0]](value, test[1]))
    except TypeError:
        return None
