"""Bind values to names, attributes and items."""

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, watching, widening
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
from torchdevlint.domain import signs
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Argument, Call, Collection, Instance, Opaque, Value

_LINKS = (ir.Entry, ir.Argument, ir.Index, ir.Attribute, ir.Subscript, ir.Call)  # these count as no values


def assign(context: Context, target: ir.Instruction, value: Value, source: ir.Instruction | None = None) -> None:
    match target:
        case ir.Name(name):
            value = context.hooks.assigned(context, target, value, source)
            context.bind(name, value)
        case ir.Attribute(owner, name):
            if not attributes.store(context, context.evaluate(owner), name, value, context.site(target)):
                return
        case ir.Subscript():
            subscripts.store(context, target, Argument(value, context.site(source or target)))
        case ir.Spread(rest):
            assign(context, rest, Collection((value,), False))
        case ir.Collection(_, elements):
            if type(value) is Opaque and type(source) is ir.Call:
                context.hooks.unpacked(context, value, source)
            parts = containers.unpack(context, value, len(elements), exact=ir.Spread not in map(type, elements))
            for element, part in zip(elements, parts, strict=True):
                assign(context, element, part)
    if context.observations and not isinstance(target, ir.Spread | ir.Collection):
        watching.note(context, target, value, is_new=True)


def plain(context: Context, node: ir.Assign) -> None:
    if node.value is None:
        return
    is_long = node.done - node.order > 2 * widening.LARGEST_PLAIN_VALUE
    value = _table(context, node.value) if is_long else context.evaluate(node.value)
    if node.annotation and type(value) is Opaque:
        value = declarations.declared_anew(value, type_hints.read(context, context.frame.scope, node.annotation))
    for target in node.targets:
        if context.repetition and not node.annotation:
            value = context.hooks.reassigned(context, target, node.value, value)
        assign(context, target, value, node.value)


def _table(context: Context, node: ir.Instruction) -> Value:
    """A long expression that deals in no tensors and no devices is data, and not worth running."""
    usage = node.usage
    held = [context.frame.scope.holder_of(name).cells.get(name) for name in sorted(usage.variables)]
    is_short = sum(not isinstance(part, _LINKS) for part in node.descendants) <= widening.LARGEST_PLAIN_VALUE
    has_devices = "torch" in usage.words or signs.deals_in_devices(usage) or usage.calls_any(("to", "cpu", "numpy"))
    is_computed = context.frame.function is not None and 0 < len(usage.calls) <= widening.MOST_PLAIN_CALLS
    if is_short or has_devices or is_computed or Tensor in map(type, held):
        return context.evaluate(node)
    for value in filter(None, held):
        escapes.escape(context, value)
    return Opaque()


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
