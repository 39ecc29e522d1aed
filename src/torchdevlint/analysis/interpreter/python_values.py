"""How Python's own kinds of value answer: containers, functions, classes, modules and plain objects."""

from functools import partial

from torchdevlint import ir
from torchdevlint.analysis.core import branches, escapes, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound, ClassValue, Function, Method, ProjectModule, Record, Super
from torchdevlint.analysis.core.models import FUNCTIONS, KINDS, Indices, Model, model_of
from torchdevlint.analysis.interpreter import (
    attributes,
    classes,
    container_methods,
    containers,
    functions,
    imports,
    subscripts,
)
from torchdevlint.domain import values
from torchdevlint.domain.conditions import negate
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import NONE, Argument, Call, Collection, Const, Instance, Opaque, Slot, Value
from torchdevlint.semantics import layers

_Container = Collection | values.Mapping


def _no_attribute(context: Context, owner: Value, name: str, node: ir.Attribute, called: bool) -> Value:
    return Method(owner, name) if called else Opaque(name)


def _lose_stored(context: Context, owner: Value, name: str, value: Value, site: Site) -> None:
    escapes.escape(context, value)


def _lose_arguments(context: Context, callee: Value, call: Call) -> Value:
    escapes.escape_arguments(context, call)
    return Opaque(call.name)


def _lose_item(context: Context, holder: Value, indices: Indices, node: ir.Subscript, stored: Argument) -> None:
    escapes.escape(context, holder)
    escapes.escape(context, stored.value)


def _lose_content(context: Context, value: Value) -> values.Items:
    escapes.escape(context, value)
    return values.Items((Opaque(),), False)


# Nothing is known of such a value, so all that it is given escapes.
INERT: Model[Context] = Model(
    attribute=_no_attribute,
    store=_lose_stored,
    call=_lose_arguments,
    method=_lose_arguments,
    item=lambda *_: Opaque(),
    store_item=_lose_item,
    iterate=_lose_content,
)


def _attribute_of_either(context: Context, owner: values.Either, name: str, node: ir.Attribute, called: bool) -> Value:
    narrowed = joins.narrow(joins.resolve(owner, context.state.facts))
    if type(narrowed) is not values.Either:
        return attributes.load(context, narrowed, name, node, called=called)
    state, sides = context.state, []
    with context.under(is_one_of_several=True):
        for condition, side in ((narrowed.condition, narrowed.then), (negate(narrowed.condition), narrowed.otherwise)):
            mark = len(state.trail)
            state.assume(condition, guards=False)
            sides.append(attributes.load(context, side, name, node, called=called))
            made = [each for each in state.changes(mark).values() if each[0] is not state.facts and each[2]]
            state.undo(mark)
            for write in made:  # such as a part of a library's model, which has to move with it
                state.write(*write)
    return joins.join(narrowed.condition, *sides)


def _call_either(context: Context, callee: values.Either, call: Call) -> Value:
    narrowed = joins.narrow(joins.resolve(callee, context.state.facts))
    if type(narrowed) is not values.Either:
        return context.invoke(narrowed, call)
    then, otherwise = (partial(context.invoke, side, call) for side in (narrowed.then, narrowed.otherwise))
    with context.under(is_one_of_several=True):
        return branches.branch(context, narrowed.condition, then, otherwise) or Opaque()


def _item_of_either(context: Context, either: values.Either, indices: Indices, node: ir.Subscript) -> Value:
    sides = (subscripts.item(context, side, indices, node) for side in (either.then, either.otherwise))
    return joins.join(either.condition, *sides)


def _content_of_either(context: Context, either: values.Either) -> values.Items:
    then, otherwise = (containers.content(context, side) for side in (either.then, either.otherwise))
    if not (then.values and otherwise.values):
        return _lose_content(context, either)
    if len(then.values) != len(otherwise.values):
        then, otherwise = (values.Items((containers.sample(context, side),), False) for side in (then, otherwise))
    pairs = zip(map(containers.element, then.values), map(containers.element, otherwise.values), strict=True)
    return values.Items(tuple(joins.join(either.condition, *pair) for pair in pairs), then.exact and otherwise.exact)


def _attribute_of_super(context: Context, parent: Super, name: str, node: ir.Attribute, called: bool) -> Value:
    receiver = parent.receiver
    cls = receiver.cls if type(receiver) is Instance else receiver
    method = classes.lineage(context, cls if type(cls) is ClassValue else parent.owner).method(name, after=parent.owner)
    return attributes.bound(context, method, receiver, node) if method else Method(parent, name)


def _method_of_super(context: Context, parent: Super, call: Call) -> Value:
    """A method of an ancestor outside the project."""
    receiver = parent.receiver
    if type(receiver) is Instance and call.name == "__init__":
        context.hooks.inherited_constructor(context, receiver, call)
        return NONE
    if type(receiver) is Instance and call.name == "__setattr__":
        return _store_plainly(context, receiver, call)
    if type(receiver) is Instance and receiver.weighted and call.name == "forward":
        return context.hooks.inherited_forward(context, receiver, call)
    if joins.is_module(receiver) and call.name != "forward":
        return model_of(receiver).method(context, receiver, call)
    return escapes.unknown_result(context, call)


def _attribute_of_class(context: Context, cls: ClassValue, name: str, node: ir.Attribute, called: bool) -> Value:
    lineage = classes.lineage(context, cls)
    if method := lineage.method(name):
        return Bound(method, cls) if "classmethod" in method.decorators else method
    if name == "apply" and layers.AUTOGRAD_FUNCTION in lineage.libraries and (forward := lineage.method("forward")):
        site = context.site(node)
        given = Call(site, [Argument(Opaque("ctx"), site)])
        return forward if lineage.method("setup_context") else values.Partial(forward, given)
    return classes.class_attribute(context, cls, name) or Opaque(name)


def _store_in_module(context: Context, module: ProjectModule, name: str, value: Value, site: Site) -> None:
    if name and (scope := imports.scope_of(context, module)):
        context.effects += 1
        context.state.write(scope.cells, name, value)
    escapes.escape(context, value)


def _call_partial(context: Context, callee: values.Partial, call: Call) -> Value:
    bound = call.with_positional([*callee.call.positional, *call.positional])
    bound.keywords = {**callee.call.keywords, **call.keywords}
    bound.more_keywords |= callee.call.more_keywords
    bound.more_positional |= callee.call.more_positional
    return context.invoke(callee.callee, bound)


def _call_method(context: Context, method: Method, call: Call) -> Value:
    call.name = method.name
    return model_of(method.receiver).method(context, method.receiver, call)


def _attribute_of_collection(context: Context, owner: Collection, name: str, node: ir.Attribute, called: bool) -> Value:
    if not called and owner.kind == "pair" and name in ("values", "indices"):
        return owner.items.values[name == "indices"]
    return _no_attribute(context, owner, name, node, called or name in ("append", "extend", "insert", "add"))


def _item(context: Context, holder: _Container, indices: Indices, node: ir.Subscript) -> Value:
    if type(holder) is Collection and holder.items.exact and indices == [None]:
        part = node.index.items[0]
        ends = (
            [context.evaluate(each) if each else NONE for each in (getattr(part, name) for name in part.__match_args__)]
            if not part.usage.calls
            else []
        )
        numbers = [each.value for each in ends if type(each) is Const and type(each.value) in (int, type(None))]
        if len(numbers) == 3 and numbers[2] != 0:
            return Collection(holder.items.values[slice(*numbers)], True, holder.kind, holder.created)
    return containers.load(context, holder, subscripts.key_of(indices))


def _store_item(context: Context, holder: _Container, indices: Indices, node: ir.Subscript, stored: Argument) -> None:
    value = subscripts.kept(context, holder, indices, node, stored)
    containers.store(context, holder, subscripts.key_of(indices), value)


def _keys(context: Context, mapping: values.Mapping) -> values.Items:
    keys = [Opaque() if key is Slot.OTHER_KEYS else Const(key) for key in mapping.cells]
    return values.Items(tuple(keys), Slot.OTHER_KEYS not in mapping.cells)


def _store_in_class(context: Context, cls: ClassValue, name: str, value: Value, site: Site) -> None:
    context.effects += 1
    context.state.write(cls.values, name, value)


def _store_plainly(context: Context, owner: Value, call: Call) -> Value:
    """`object.__setattr__`, which no setter sees."""
    name, frame = call.constant(0), context.frame
    site = frame.call.site if frame.call and frame.activation.name == "__setattr__" else call.site  # the assignment
    model_of(owner).store(context, owner, name if isinstance(name, str) else "", call.value(1) or NONE, site)
    return NONE


@FUNCTIONS.models("builtins.object.__setattr__")
def _set_on_object(context: Context, call: Call) -> Value:
    return _store_plainly(context, call.value(0) or NONE, call.with_positional(call.positional[1:]))


KINDS |= {
    values.Either: INERT.but(
        attribute=_attribute_of_either, call=_call_either, item=_item_of_either, iterate=_content_of_either
    ),
    Collection: INERT.but(
        attribute=_attribute_of_collection,
        method=container_methods.list_method,
        item=_item,
        store_item=_store_item,
        iterate=lambda _, held: held.items,
    ),
    values.Mapping: INERT.but(
        method=container_methods.dictionary_method, item=_item, store_item=_store_item, iterate=_keys
    ),
    Function: INERT.but(call=functions.call),
    Bound: INERT.but(call=lambda context, bound, call: functions.call(context, bound.function, call, bound.receiver)),
    Method: INERT.but(call=_call_method),
    values.Partial: INERT.but(call=_call_partial),
    Super: INERT.but(attribute=_attribute_of_super, method=_method_of_super),
    ClassValue: INERT.but(attribute=_attribute_of_class, store=_store_in_class, call=classes.instantiate),
    Record: INERT.but(call=lambda context, record, call: classes.record(context, record.fields, call)),
    ProjectModule: INERT.but(
        attribute=lambda context, module, name, *_: imports.member(context, module, name) or Opaque(name),
        store=_store_in_module,
    ),
}
