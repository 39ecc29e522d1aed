"""What lists, tuples and dictionaries hold."""

from __future__ import annotations

from torchdevlint.analysis.core import joins
from torchdevlint.domain.values import Collection, Either, Items, Mapping, Slot, Value


def members(value: Either | Items | Collection | Mapping) -> tuple[Value, ...]:
    if isinstance(value, Either):
        return tuple(joins.options(value))
    if isinstance(value, Mapping):
        return values_of(value).values
    return value.values if isinstance(value, Items) else value.items.values


def values_of(mapping: Mapping) -> Items:
    values: list[Value] = []
    for value in mapping.cells.values():
        values += value.values if type(value) is Items else [value]
    return Items(tuple(values), Slot.OTHER_KEYS not in mapping.cells)
