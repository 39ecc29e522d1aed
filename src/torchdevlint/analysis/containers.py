"""Lists, tuples and dictionaries of values."""

from __future__ import annotations

from collections.abc import Sequence

import libcst as cst

from torchdevlint.analysis import data_loaders, escapes, graphs, joins, modules, retention
from torchdevlint.analysis.context import Context
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import (
    NONE,
    SOME_DIMS,
    Argument,
    Call,
    Checkpoint,
    Collection,
    Const,
    Either,
    Instance,
    Items,
    Mapping,
    Opaque,
    Parameters,
    Slot,
    Species,
    Tensor,
    TensorRole,
    Value,
)
from torchdevlint.source import syntax

_MOST_UNROLLED = 6


def collection(context: Context, values: Sequence[Value], exact: bool, kind: str = "list") -> Collection:
    items = _bounded(context, values, exact)
    return Collection(items.values, items.exact, kind, context.tick())


def _bounded(context: Context, values: Sequence[Value], exact: bool) -> Items:
    if len(values) <= joins.MOST_SAMPLES:
        return Items(tuple(values), exact)
    for value in values[joins.MOST_SAMPLES - 1 :]:
        escapes.escape(context, value)
    return Items((*values[: joins.MOST_SAMPLES - 1], joins.any_of(values[joins.MOST_SAMPLES - 1 :])), False)


def content(context: Context, value: Value) -> Items:
    """What iterating over the value gives."""
    value = joins.narrow(value)
    if type(value) is Collection:
        return value.items
    if type(value) is Mapping:
        keys = [Opaque() if key is Slot.OTHER_KEYS else Const(key) for key in value.cells]
        return Items(tuple(keys), Slot.OTHER_KEYS not in value.cells)
    if type(value) is Instance:
        modules.force(context, value)
        if value.species is Species.LOADER:
            return Items((data_loaders.batch(context, value),), False)
        if value.species is Species.HOST_READER:  # a grid of axes
            return Items((value,), False)
        if type(children := value.cells.get(Slot.CHILDREN)) is Collection:
            return children.items
    if type(value) is Parameters:
        return Items((value,), False)
    if not isinstance(value, Tensor | Opaque | Checkpoint):
        escapes.escape(context, value)
    return Items((part_of(value),), False)


def part_of(value: Value, name: str = "") -> Value:
    """An element of a tensor, or of an unknown value."""
    if type(value) is Tensor:
        ndim = value.ndim - 1 if value.ndim and value.ndim != SOME_DIMS else None
        return Tensor(value.device, ndim, value.graph)
    if type(value) is Opaque:
        value.batched = True
        graph = value.graph if value.is_tensor else graphs.field_of(value, name)
        part = Opaque(name, joins.device_of(value), graph, (value,) if value.is_tensor else ())
        part.batched = data_loaders.is_collated(value) and not value.is_tensor
        return part
    return Opaque(name)


def element(sample: Value) -> Value:
    if type(sample) is Parameters:
        return Tensor(modules.place_of(sample.owner), SOME_DIMS, role=TensorRole.PARAMETER)
    return sample


def iterate(context: Context, source: Value) -> tuple[list[Value], bool]:
    """The values to run a loop's body on, and whether there may be any number of passes."""
    items = content(context, source)
    values = [element(value) for value in items.values]
    if not values:
        return [Opaque()], True
    holds_objects = any(
        isinstance(option, Instance | Collection | Mapping) for v in values for option in joins.options(v)
    )
    if len(values) <= (_MOST_UNROLLED if holds_objects or items.exact else 1) and (
        context.fuel > 0 or len(values) == 1
    ):
        if items.exact and all(type(value) is Const for value in values) and len(values) > 2:
            return [Opaque()], False
        return [Opaque() if type(value) is Const and not items.exact else value for value in values], not items.exact
    for value in values:
        if not isinstance(value, Tensor | Opaque):
            escapes.escape(context, value)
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
        return [part_of(value) for _ in range(count)]
    items = content(context, value)
    if exact and items.exact and len(items.values) == count:
        return list(items.values)
    return [sample(context, items) for _ in range(count)]


def sample(context: Context, items: Items) -> Value:
    """An element at an unknown position."""
    if len(items.values) > 1:
        for value in items.values:
            if not isinstance(value, Tensor | Opaque):
                escapes.escape(context, value)
    chosen = joins.any_of([element(value) for value in items.values])
    return Opaque(device=chosen.device, graph=chosen.graph) if type(chosen) is Opaque else chosen


def load(context: Context, holder: Collection | Mapping, key: Value | None) -> Value:
    """`key` is None for a slice."""
    if isinstance(holder, Mapping):
        if type(key) is Const and key.value in holder.cells:
            return joins.resolve(holder.cells[key.value], context.state.facts)
        if type(key) is not Const:
            return sample(context, values_of(holder))
        others = holder.cells.get(Slot.OTHER_KEYS)
        found = sample(context, others) if type(others) is Items else Opaque()
        if type(found) is Opaque:
            found.name = str(key.value)
        return found
    items = holder.items
    if key is None:
        return Collection((sample(context, items),) if items.values else (), False, holder.kind, holder.created)
    if (
        items.exact
        and type(key) is Const
        and type(key.value) is int
        and -len(items.values) <= key.value < len(items.values)
    ):
        return items.values[key.value]
    return sample(context, items)


def values_of(mapping: Mapping) -> Items:
    values: list[Value] = []
    for value in mapping.cells.values():
        values += value.values if type(value) is Items else [value]
    return Items(tuple(values), Slot.OTHER_KEYS not in mapping.cells)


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


def extend(context: Context, holder: Collection, named: Site, more: Argument) -> None:
    items = content(context, more.value)
    if type(more.site.node) is cst.List and len(more.site.node.elements) == len(items.values) == 1:
        only = Argument(items.values[0], more.site.at(more.site.node.elements[0].value))
        items = Items((retention.keep(context, Argument(holder, named), only, more.site),), items.exact)
    append(context, holder, items)


def list_method(context: Context, holder: Collection, call: Call) -> Value:
    name, last = call.name, call.positional[-1] if call.positional else None
    named = call.site.at(syntax.receiver_of(call.site.node))
    if name in ("append", "add", "insert", "appendleft") and last:
        kept = (
            last.value
            if holder.kind == "bounded"
            else retention.keep(context, Argument(holder, named), last, call.site)
        )
        append(context, holder, Items((kept,), name == "append"))
    elif name == "extend" and last:
        extend(context, holder, named, last)
    elif name == "copy":
        return collection(context, holder.items.values, holder.items.exact)
    elif name == "clear":
        graphs.escaped_from(holder)
        context.state.write(holder.cells, Slot.ITEMS, Items((), True))
    elif name not in ("index", "count"):
        graphs.escaped_from(holder)
        any_element = sample(context, holder.items)
        context.state.write(holder.cells, Slot.ITEMS, Items((any_element,), False))
        return any_element if name.startswith("pop") else NONE
    return Opaque()


def dictionary_method(context: Context, holder: Mapping, call: Call) -> Value:
    name, first = call.name, call.value(0)
    if name == "keys":
        keys = content(context, holder)
        return Collection(keys.values, keys.exact)
    if name == "values":
        values = values_of(holder)
        return collection(context, values.values, values.exact)
    if name == "items":
        pairs: list[Value] = []
        for key, value in holder.cells.items():
            if type(value) is Items:
                pairs += (Collection((Opaque(), other), True, "tuple") for other in value.values)
            else:
                pairs.append(Collection((Const(key), value), True, "tuple"))
        return collection(context, pairs, Slot.OTHER_KEYS not in holder.cells)
    if name == "copy":
        return Mapping(dict(holder.cells), context.tick())
    if name in ("get", "pop", "setdefault") and first:
        if name == "setdefault" and not (type(first) is Const and first.value in holder.cells):
            known = Slot.OTHER_KEYS not in holder.cells and type(first) is Const
            store(context, holder, first, (call.value(1) or NONE) if known else Opaque())
        found = load(context, holder, first)
        return Opaque(str(getattr(first, "value", ""))) if type(found) is Const else found
    if name == "update":
        update(context, holder, call)
    else:
        escapes.escape(context, holder)
        escapes.escape_arguments(context, call)
    return Opaque()


def update(context: Context, holder: Mapping, call: Call) -> None:
    source = call.value(0)
    if type(source) is Mapping:
        for key, value in list(source.cells.items()):
            if type(value) is Items:
                store(context, holder, None, sample(context, value))
            else:
                context.state.write(holder.cells, key, value)
    elif source is not None or call.more_keywords:
        escapes.escape(context, source or NONE)
        store(context, holder, None, Opaque())
    for key, (value, _) in call.keywords.items():
        context.state.write(holder.cells, key, value)
