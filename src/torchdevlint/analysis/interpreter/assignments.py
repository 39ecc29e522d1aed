"""Bind values to names, attributes and items."""

from torchdevlint import ir
from torchdevlint.analysis.core import watching
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import model_of
from torchdevlint.analysis.interpreter import (
    attributes,
    container_methods,
    containers,
    declarations,
    expressions,
    subscripts,
    type_hints,
)
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Argument, Call, Collection, Instance, Opaque, Value


def assign(context: Context, target: ir.Instruction, value: Value, source: ir.Instruction | None = None) -> None:
    match target:
        case ir.Name(name):
            value = context.hooks.assigned(context, target, value, source)
            context.bind(name, value)
        case ir.Attribute(owner, name):
            attributes.store(context, context.evaluate(owner), name, value, context.site(target))
        case ir.Subscript():
            subscripts.store(context, target, Argument(value, context.site(source or target)))
        case ir.Spread(rest):
            assign(context, rest, Collection((value,), False))
        case ir.Collection(_, elements):
            parts = containers.unpack(context, value, len(elements), exact=ir.Spread not in map(type, elements))
            for element, part in zip(elements, parts, strict=True):
                assign(context, element, part)
    if context.observations and not isinstance(target, ir.Spread | ir.Collection):
        watching.note(context, target, value, is_new=True)


def plain(context: Context, node: ir.Assign) -> None:
    if node.value is None:
        return
    value = context.evaluate(node.value)
    if node.annotation and type(value) is Opaque:
        value = declarations.declared_anew(value, type_hints.read(context, context.frame.scope, node.annotation))
    for target in node.targets:
        if context.repetition and not node.annotation:
            value = context.hooks.reassigned(context, target, node.value, value)
        assign(context, target, value, node.value)


def augmented(context: Context, node: ir.Update) -> None:
    left, right = (context.argument(part) for part in (node.target, node.value))
    if type(left.value) is Collection and node.operator == "+":
        container_methods.extend(context, left.value, left.site, right)
        return
    if type(left.value) is Instance and left.value.is_module:  # a `ModuleList` or its kin
        model_of(left.value).method(context, left.value, Call(context.site(node), [right], name="extend"))
        return
    if context.repetition and node.operator == "+":
        right = right._replace(value=context.hooks.accumulated(context, left, right, context.site(node)))
    value = expressions.binary(context, node, left, right)
    # An operator that works in place leaves the same tensor in the attribute or item.
    if type(left.value) is not Tensor or type(node.target) is ir.Name:
        assign(context, node.target, value)


def walrus(context: Context, node: ir.Walrus) -> Value:
    value = context.evaluate(node.value)
    assign(context, node.target, value)
    return value


def delete(context: Context, node: ir.Delete) -> None:
    if type(node.target) is ir.Subscript:
        assign(context, node.target, Opaque())
