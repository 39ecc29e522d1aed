"""The methods of lists, sets and dictionaries."""

from torchdevlint import ir
from torchdevlint.analysis.core import contents, escapes, histories
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.interpreter import containers
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import NONE, Argument, Call, Collection, Const, Items, Mapping, Opaque, Slot, Value


def extend(context: Context, holder: Collection, named: Site, more: Argument) -> None:
    items = containers.content(context, more.value)
    node = more.site.node
    if type(node) is ir.Collection and node.kind == "list" and len(node.elements) == len(items.values) == 1:
        only = Argument(items.values[0], more.site.at(node.elements[0]))
        items = Items((context.hooks.kept(context, Argument(holder, named), only, more.site, None),), items.exact)
    containers.append(context, holder, items)


def list_method(context: Context, holder: Collection, call: Call) -> Value:
    name, last = call.name, call.positional[-1] if call.positional else None
    named = call.receiver
    if name in ("append", "add", "insert", "appendleft") and last:
        grows = holder.kind != "bounded"
        kept = context.hooks.kept(context, Argument(holder, named), last, call.site, None) if grows else last.value
        containers.append(context, holder, Items((kept,), name == "append"))
    elif name == "extend" and last:
        extend(context, holder, named, last)
    elif name == "copy":
        return containers.collection(context, holder.items.values, holder.items.exact)
    elif name == "clear":
        histories.emptied(holder)
        context.state.write(holder.cells, Slot.ITEMS, Items((), True))
    elif name in ("pop", "popleft", "remove", "discard", "sort", "reverse", "rotate", "update", "extendleft"):
        histories.emptied(holder)
        any_element = containers.sample(context, holder.items)
        context.state.write(holder.cells, Slot.ITEMS, Items((any_element,), False))
        return any_element if name.startswith("pop") else NONE
    return Opaque()


def dictionary_method(context: Context, holder: Mapping, call: Call) -> Value:
    name, first = call.name, call.value(0)
    if name == "keys":
        keys = containers.content(context, holder)
        return Collection(keys.values, keys.exact)
    if name == "values":
        values = contents.items_of(holder)
        return containers.collection(context, values.values, values.exact)
    if name == "items":
        pairs: list[Value] = []
        for key, value in holder.cells.items():
            if type(value) is Items:
                pairs += (Collection((Opaque(), other), True, "tuple") for other in value.values)
            else:
                pairs.append(Collection((Const(key), value), True, "tuple"))
        return containers.collection(context, pairs, Slot.OTHER_KEYS not in holder.cells)
    if name == "copy":
        return Mapping(dict(holder.cells), context.tick())
    if name in ("get", "pop", "setdefault") and first:
        if name == "setdefault" and not (type(first) is Const and first.value in holder.cells):
            known = Slot.OTHER_KEYS not in holder.cells and type(first) is Const
            containers.store(context, holder, first, (call.value(1) or NONE) if known else Opaque())
        if name == "get" and type(first) is Const and holder.cells.keys().isdisjoint((first.value, Slot.OTHER_KEYS)):
            return call.value(1) or NONE
        found = containers.load(context, holder, first)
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
                containers.store(context, holder, None, containers.sample(context, value))
            else:
                context.state.write(holder.cells, key, value)
    elif source is not None or call.more_keywords:
        escapes.escape(context, source or NONE)
        containers.store(context, holder, None, Opaque())
    for key, (value, _) in call.keywords.items():
        context.state.write(holder.cells, key, value)
