"""What containers and modules hold."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from torchdevlint.analysis.core import joins
from torchdevlint.domain.values import NONE, Collection, Const, Either, Instance, Items, Mapping, Slot, Value
from torchdevlint.linker.closure import closure


def members(value: Value) -> tuple[Value, ...]:
    """Empty for what is no container."""
    if type(value) is Either:
        return tuple(joins.options(value))
    return items_of(value).values if isinstance(value, Items | Collection | Mapping) else ()


def items_of(holder: Items | Collection | Mapping) -> Items:
    """Of a dictionary, the values."""
    if not isinstance(holder, Mapping):
        return holder if isinstance(holder, Items) else holder.items
    values: list[Value] = []
    for value in holder.cells.values():
        values += value.values if type(value) is Items else [value]
    return Items(tuple(values), Slot.OTHER_KEYS not in holder.cells)


def listed(value: Value | None) -> tuple[Value, ...]:
    """The elements of a list or tuple, if each one is known. Empty for anything else."""
    return value.items.values if type(value) is Collection and value.items.exact else ()


def held_by(module: Instance) -> list[Value]:
    """What its attributes and its unnamed children may be."""
    named = [value for key, value in module.cells.items() if isinstance(key, str)]
    children = members(module.cells.get(Slot.CHILDREN, NONE))
    return [option for value in (*named, *children) for option in joins.options(value)]


def submodules(module: Instance) -> list[Instance]:
    """The module and all that are known to be registered in it."""
    return list(closure([module], lambda owner: filter(joins.is_module, held_by(owner))))


def nested(value: Value, depth: int = 3) -> Iterator[Value]:
    """The value itself or, of a list, tuple or dictionary, what it holds down to this depth."""
    value = joins.narrow(value)
    if not isinstance(value, Collection | Mapping):
        yield value
    elif depth:
        for member in items_of(value).values:
            yield from nested(member, depth - 1)


def rebuilt(value: Value, change: Callable[[Value], Value], created: int = 0) -> Value:
    """A container or a choice like this one, with each member changed. Any other value stays as it is."""
    if type(value) is Either:
        return Either(value.condition, change(value.then), change(value.otherwise))
    if type(value) is Items:
        return Items(tuple(map(change, value.values)), value.exact)
    if type(value) is Collection:
        return Collection(tuple(map(change, value.items.values)), value.items.exact, value.kind, created)
    if type(value) is Mapping:
        return Mapping({key: change(member) for key, member in value.cells.items()}, created)
    return value


def noted(holder: Value | None, key: Hashable) -> Any:
    """What the analysis has written down in a cell of this value. None unless all paths agree on it."""
    note = getattr(holder, "cells", {}).get(key)
    return note.value if type(note) is Const else None
