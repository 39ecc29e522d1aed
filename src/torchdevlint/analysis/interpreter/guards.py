"""Whether the tests around the present point ask for a GPU."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.core.state import conditions_on
from torchdevlint.domain import signs
from torchdevlint.domain.conditions import decide
from torchdevlint.domain.facts import Guard

_MOST_CONDITIONS = 12


def is_guarded(context: Context) -> bool:
    """Whether this point may be reached only when the author knows that there is a GPU."""
    return is_cuda_guarded(context) or any(signs.asks_about_devices(test.node.usage) for test in context.tests)


def is_cuda_guarded(context: Context) -> bool:
    """Narrower than `is_guarded`: this point is reached only where there is a GPU, or its failure is handled."""
    return context.state.gpu_side > 0 or context.mode.errors_expected


def note_definition(context: Context, definition: Function | ClassValue) -> None:
    context.frame.captured = True
    if context.frame.activation.call is None:
        context.waiting.append(definition)
    if context.frame.nesting:
        conditions = tuple(islice(conditions_on(context.state.path, context.frame.path), _MOST_CONDITIONS))
        context.facts.defined_under[definition] = Guard(conditions[::-1], tuple(context.tests))


def assume_defined(context: Context, definition: Function | ClassValue) -> None:
    """A definition that is run on its own exists only on the path that made it."""
    for condition in context.facts.defined_under.get(definition, Guard()).conditions:
        if decide(condition, context.state.facts) is None:
            context.state.assume(condition)


@contextmanager
def tests_around(context: Context, definition: Function | ClassValue) -> Iterator[None]:
    outer = context.tests
    if guard := context.facts.defined_under.get(definition):
        context.tests = [*outer, *guard.tests]
    yield
    context.tests = outer
