"""How an object answers: through its own attributes and its class. Models of library objects start from this."""

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, joins, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import Indices
from torchdevlint.analysis.interpreter import attributes, classes, containers, functions, python_values, subscripts
from torchdevlint.domain.sites import Role, Site
from torchdevlint.domain.values import Argument, Call, Collection, Const, Instance, Items, Mapping, Opaque, Slot, Value
from torchdevlint.semantics import layers


def undeclared(context: Context, owner: Instance, name: str) -> Value:
    if name == "__dict__":
        escapes.weaken(context, owner)
        return Opaque(name)
    value = owner.cells[name] = Opaque(name)
    return value


def store(context: Context, owner: Instance, name: str, value: Value, site: Site) -> None:
    if not name:
        escapes.escape(context, owner)
        escapes.escape(context, value)
        for key in [key for key, held in owner.cells.items() if joins.device_of(held).unmoved]:
            context.state.write(owner.cells, key, Opaque())
        return
    if context.frame.activation.role is not Role.SETUP:
        owner.cells.setdefault(name, Opaque(name))  # what the paths without this store see
    if owner is context.frame.receiver:
        context.frame.stored_on_self[name] = value
    context.state.write(owner.cells, name, value)


def _call(context: Context, callee: Instance, call: Call) -> Value:
    if callee.cls:
        lineage = classes.lineage(context, callee.cls)
        is_function = layers.AUTOGRAD_FUNCTION in lineage.libraries  # the old style, which is called like a module
        if method := lineage.method("__call__") or (lineage.method("forward") if is_function else None):
            return functions.call(context, method, call, callee)
    escapes.escape_arguments(context, call)
    return Opaque()


def item(context: Context, holder: Instance, indices: Indices, node: ir.Subscript) -> Value:
    classes.force(context, holder)
    key = indices[0] if len(indices) == 1 and indices[0] else Opaque()
    if found := attributes.call_special(context, holder, "__getitem__", context.site(node), key):
        return found
    children = holder.cells.get(Slot.CHILDREN)
    if isinstance(children, Collection | Mapping):
        return containers.load(context, children, subscripts.key_of(indices))
    return Opaque()


def _store_item(context: Context, holder: Instance, indices: Indices, node: ir.Subscript, stored: Argument) -> None:
    key = subscripts.key_of(indices)
    if attributes.call_special(context, holder, "__setitem__", context.site(node), key or Opaque(), stored):
        return
    escapes.escape(context, stored.value)
    if type(key) is Const:
        context.state.write(holder.cells, key.value, stored.value)
    places.forget_place(context, holder)


def _iterate(context: Context, source: Instance) -> Items:
    classes.force(context, source)
    site = context.site(context.frame.iterating) if context.frame.iterating else source.site
    if iterator := attributes.call_special(context, source, "__iter__", site):
        if element := attributes.call_special(context, iterator, "__next__", site):
            return Items((element,), False)
        if type(iterator) is not Instance or iterator.cls is None:
            return Items(containers.content(context, iterator).values, False)
    elif type(children := source.cells.get(Slot.CHILDREN)) is Collection:
        return children.items
    return python_values.INERT.iterate(context, source)


OBJECT = python_values.INERT.but(store=store, call=_call, item=item, store_item=_store_item, iterate=_iterate)
