"""What containers and modules hold."""

from __future__ import annotations

from torchdevlint.analysis.core import joins
from torchdevlint.domain.values import NONE, Collection, Either, Instance, Items, Mapping, Slot, Value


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


def held_by(module: Instance) -> list[Value]:
    """What its attributes and its unnamed children may be."""
    named = [value for key, value in module.cells.items() if isinstance(key, str)]
    children = members(module.cells.get(Slot.CHILDREN, NONE))
    return [option for value in (*named, *children) for option in joins.options(value)]


def submodules(module: Instance) -> list[Instance]:
    """The module and all that are known to be registered in it."""
    found, seen = [module], {module}
    for owner in found:
        fresh = dict.fromkeys(part for part in held_by(owner) if joins.is_module(part) and part not in seen)
        seen.update(fresh)
        found += fresh
    return found
