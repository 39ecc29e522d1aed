"""Lists, tuples and dictionaries of values."""

from collections.abc import Sequence
from functools import reduce

from torchdevlint.analysis.core import contents, escapes, joins, places, widening
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Function
from torchdevlint.analysis.core.models import model_of
from torchdevlint.analysis.interpreter import declarations, registries
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.tensors import SOME_DIMS, Parameters, Shape, Tensor, TensorRole
from torchdevlint.domain.values import (
    Collection,
    Const,
    Either,
    External,
    Instance,
    Items,
    Mapping,
    Opaque,
    Partial,
    Slot,
    Value,
)
from torchdevlint.semantics import conventions

_MOST_ENTRIES = 3
_OBJECTS = (Instance, Collection, Mapping)


def content(context: Context, value: Value) -> Items:
    """What iterating over the value gives."""
    value = joins.narrow(value)
    return model_of(value).iterate(context, value)


def element(sample: Value) -> Value:
    if type(sample) is Parameters:
        return Tensor(places.place_of_weights(sample.owner), SOME_DIMS, role=TensorRole.PARAMETER)
    return sample


def iterate(context: Context, source: Value) -> tuple[list[Value], bool]:
    """The values to run a loop's body on, and whether there may be any number of passes."""
    items = content(context, source)
    values = [element(value) for value in items.values]
    if not values:
        return [Opaque()], True
    holds_objects = any(isinstance(each, _OBJECTS) for value in values for each in joins.options(value))
    most = min(widening.MOST_UNROLLED, widening.MOST_NESTED_PASSES // (context.loop.passes if context.loop else 1))
    if len(values) == 1 or (len(values) <= most and (holds_objects or items.exact)):
        if items.exact and all(type(value) is Const for value in values) and len(values) > 2:
            return [Opaque()], False
        return [Opaque() if type(value) is Const and not items.exact else value for value in values], not items.exact
    escapes.escape_objects(context, values)
    return [joins.any_of(values)], not items.exact


def may_be_long(source: Value) -> bool:
    """False for the layers of a model, over which a loop is one computation and not many."""
    if type(source) is Instance:
        return not source.is_module
    if type(source) is Collection:
        return not source.items.exact and all(may_be_long(item) for item in source.items.values if _is_object(item))
    return type(source) is not Parameters


def _is_object(value: Value) -> bool:
    if type(value) is Collection:
        return any(map(_is_object, value.items.values))
    return type(value) is Instance


def unpack(context: Context, value: Value, count: int, *, exact: bool = True) -> list[Value]:
    value = joins.resolve(value, context.state.facts)
    if type(value) is Either:
        sides = (unpack(context, side, count, exact=exact) for side in (value.then, value.otherwise))
        return [joins.join(value.condition, *pair) for pair in zip(*sides, strict=True)]
    if isinstance(value, Tensor | Opaque):
        parts = [content(context, value).values[0] for _ in range(count)]
        for position, part in enumerate(parts if exact else ()):
            if type(part) is Opaque and type(value) is Opaque:
                declarations.declare_member(part, value, position)
        return parts
    items = content(context, value)
    if exact and items.exact and len(items.values) == count:
        return list(items.values)
    return [sample(context, items) for _ in range(count)]


def sample(context: Context, items: Items) -> Value:
    """An element at an unknown position."""
    if len(items.values) > 1:
        escapes.escape_objects(context, items.values)
    chosen = joins.any_of([element(value) for value in items.values])
    return Opaque("", chosen.device, chosen.graph, chosen.sources) if type(chosen) is Opaque else chosen


def load(context: Context, holder: Collection | Mapping, key: Value | None) -> Value:
    """`key` is None for a slice."""
    if isinstance(holder, Mapping):
        return _look_up(context, holder, key)
    items = holder.items
    if key is None:
        return Collection((sample(context, items),) if items.values else (), False, holder.kind, holder.created)
    position = key.value if type(key) is Const and type(key.value) is int else None
    if items.exact and position is not None and -len(items.values) <= position < len(items.values):
        return items.values[position]
    if position is not None and position >= 0 and 0 < items.leading < len(items.values):
        if position < items.leading:
            return items.values[position]
        items = Items(items.values[items.leading :], False)
    return sample(context, items)


def _look_up(context: Context, holder: Mapping, key: Value | None) -> Value:
    others = holder.cells.get(Slot.OTHER_KEYS)
    if type(key) is Const and key.value in holder.cells:
        return joins.resolve(holder.cells[key.value], context.state.facts)
    if holder.makes_lists:
        # Each key has its own list, of which nothing is known once any unknown key has been used.
        made = Collection((Opaque(),) if others else (), False, created=holder.created)
        if type(key) is Const:
            holder.cells[key.value] = made
        else:
            earlier = getattr(others, "values", ())[-3:]
            context.state.write(holder.cells, Slot.OTHER_KEYS, Items((*earlier, made), False))
        return made
    if type(key) is not Const:
        return _any_entry(context, holder, key)
    found = sample(context, others) if type(others) is Items else Opaque()
    if type(found) is Opaque:
        found.name = str(key.value)
    return found


def _any_entry(context: Context, table: Mapping, key: Value | None) -> Value:
    """A table of classes or functions gives one of them. A key that names a GPU is a test for one."""
    entries = contents.items_of(table)
    values = entries.values
    if len(values) > 1 and all(type(each) is Mapping for each in values):
        merged = {name: held for each in reversed(values) for name, held in getattr(each, "cells", {}).items()}
        if all(map(_is_maker, merged.values())):
            return Mapping(merged)
    known = {name: entry for name, entry in table.cells.items() if name is not Slot.OTHER_KEYS}
    if len(known) < 2 or not all(map(_is_maker, known.values())):
        return sample(context, entries)
    sides = [(max(conventions.gpu_polarity(str(name)), 0), entry) for name, entry in known.items()]
    if len(known) > _MOST_ENTRIES or not entries.exact:
        usual = registries.likeliest(context, key)
        name = usual if usual in known else next(iter(known))
        return (
            registries.unknown_maker()
            if any(gpu for gpu, _ in sides)
            else registries.one_of(context, key, name, table.cells[name])
        )
    if all(gpu for gpu, _ in sides):
        sides.append((0, Opaque()))  # the last entry gets no test of its own
    sides.sort(key=lambda side: side[0])
    return reduce(lambda rest, side: Either(atom(gpu=side[0]), side[1], rest), sides[1:], sides[0][1])


def _is_maker(value: Value) -> bool:
    return isinstance(value.callee if type(value) is Partial else value, ClassValue | External | Function)


def store(context: Context, holder: Collection | Mapping, key: Value | None, value: Value) -> None:
    write = context.state.write
    if isinstance(holder, Mapping):
        if type(key) is Const:
            write(holder.cells, key.value, value)
            return
        # An unknown key is often each key in turn, as in `batch[k] = batch[k].to(device)`.
        for name, old in list(holder.cells.items()):
            if isinstance(joins.narrow(old), Tensor | Opaque):
                write(holder.cells, name, Opaque())
        others = holder.cells.get(Slot.OTHER_KEYS)
        kept = [old for old in getattr(others, "values", ()) if not isinstance(old, Tensor | Opaque)]
        write(holder.cells, Slot.OTHER_KEYS, _bounded(context, [*kept, value], False))
        return
    items = holder.items
    if items.exact and type(key) is Const and type(key.value) is int and 0 <= key.value < len(items.values):
        values = (*items.values[: key.value], value, *items.values[key.value + 1 :])
        write(holder.cells, Slot.ITEMS, Items(values, True))
    else:
        kept = [old for old in items.values if not isinstance(joins.narrow(old), Tensor | Opaque | Const)]
        write(holder.cells, Slot.ITEMS, _bounded(context, [*kept, value], False))


def append(context: Context, holder: Collection, added: Items) -> None:
    items = holder.items
    values = [*items.values, *added.values]
    context.state.write(holder.cells, Slot.ITEMS, _bounded(context, values, items.exact and added.exact))


def combined_lists(context: Context, first: Value, second: Value, repeated: bool) -> Value:
    if type(first) is Shape or type(second) is Shape:
        return Shape(None)
    lists = [side for side in (first, second) if not repeated or isinstance(side, Collection)]
    contents = [content(context, side) for side in lists]
    values = [value for items in contents for value in items.values]
    return collection(context, values, not repeated and all(items.exact for items in contents))


def collection(context: Context, values: Sequence[Value], exact: bool, kind: str = "list") -> Collection:
    items = _bounded(context, values, exact)
    return Collection(items.values, items.exact, kind, context.tick())


def _bounded(context: Context, values: Sequence[Value], exact: bool) -> Items:
    if len(values) <= joins.MOST_SAMPLES:
        return Items(tuple(values), exact)
    for value in values[joins.MOST_SAMPLES - 1 :]:
        escapes.escape(context, value)
    return Items((*values[: joins.MOST_SAMPLES - 1], joins.any_of(values[joins.MOST_SAMPLES - 1 :])), False)
