"""All that can be reached in a graph, of files or of instructions."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def closure(starts: Iterable[_Node], step: Callable[[_Node], Iterable[_Node]]) -> Iterator[_Node]:
    """Each once, the nearest first."""
    waiting = list(dict.fromkeys(starts))
    seen = set(waiting)
    for node in waiting:
        yield node
        waiting += (fresh := [each for each in dict.fromkeys(step(node)) if each not in seen])
        seen.update(fresh)
