"""Bind values to names, attributes and items."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis import (
    arithmetic,
    attributes,
    containers,
    expressions,
    indexing,
    joins,
    modules,
    retention,
)
from torchdevlint.analysis.context import Context
from torchdevlint.domain.devices import UNKNOWN_DEVICE
from torchdevlint.domain.values import Argument, Collection, Const, DeviceValue, Instance, Opaque, Tensor, Value
from torchdevlint.semantics import conventions
from torchdevlint.source import syntax


def bind(context: Context, name: str, value: Value) -> None:
    frame = context.frame
    cells = frame.outer_names.get(name, frame.scope.cells) if frame.outer_names else frame.scope.cells
    if frame.scope.parent is None:
        if name in cells:
            context.survey.rebound.add(name)
        if type(value) is Const and frame.scope.file is context.checked.file and context.signs.overrides_globals:
            context.survey.option_defaults[name] = value
            value = Opaque(name)
    if type(value) is Opaque and not value.name:
        value.name = name
    context.state.write(cells, name, value)


def assign(context: Context, target: cst.CSTNode, value: Value, source: cst.CSTNode | None = None) -> None:
    if type(target) is cst.Name:
        if source:
            if type(value) is Tensor and value.move and target.value in context.frame.loop_variables:
                move = value.move
                move.bound_to_loop_variable = move.site.node is source and move.receiver.node.deep_equals(target)
                if move.bound_to_loop_variable and (origin := joins.device_of(move.value).origin):
                    origin.dropped_move = move
        is_computed = source is None or type(source) is cst.Call
        if type(value) is Opaque and is_computed and conventions.names_device(target.value):
            if context.frame.activation.call and value.name != "device" and value.device.anchor is None:
                value = DeviceValue(UNKNOWN_DEVICE)  # a callee works it out, perhaps from this caller's CPU tensors
            elif source:
                value.name = target.value
        bind(context, target.value, value)
    elif type(target) is cst.Attribute:
        owner = expressions.evaluate(context, target.value)
        attributes.store(context, owner, target.attr.value, value, context.site(target))
    elif type(target) is cst.Subscript:
        indexing.store(context, target, Argument(value, context.site(source or target)))
    elif isinstance(target, cst.Tuple | cst.List):
        starred = [type(element) is cst.StarredElement for element in target.elements]
        parts = containers.unpack(context, value, len(starred), exact=not any(starred))
        for element, part, is_starred in zip(target.elements, parts, starred, strict=True):
            assign(context, element.value, Collection((part,), False) if is_starred else part)


def plain(context: Context, node: cst.Assign) -> None:
    value = expressions.evaluate(context, node.value)
    for target in node.targets:
        if context.repetition:
            value = _accumulated(context, target.target, node.value, value)
        assign(context, target.target, value, node.value)


def annotated(context: Context, node: cst.AnnAssign) -> None:
    if node.value:
        assign(context, node.target, expressions.evaluate(context, node.value), node.value)


def augmented(context: Context, node: cst.AugAssign) -> None:
    left, right = (expressions.argument(context, part) for part in (node.target, node.value))
    if type(left.value) is Collection and type(node.operator) is cst.AddAssign:
        containers.extend(context, left.value, left.site, right)
        return
    if type(left.value) is Instance and left.value.is_module:  # a `ModuleList` or its kin
        for child in containers.content(context, right.value).values:
            modules.adopt(context, left.value, child)
        return
    if context.repetition and type(node.operator) is cst.AddAssign:
        right = right._replace(value=retention.accumulate(context, left, right, context.site(node)))
    value = arithmetic.binary(context, node, left, right, in_place=True)
    # An operator that works in place leaves the same tensor in the attribute or item.
    if type(left.value) is not Tensor or type(node.target) is cst.Name:
        assign(context, node.target, value)


def _accumulated(context: Context, target: cst.BaseExpression, source: cst.BaseExpression, value: Value) -> Value:
    """Notice `total = total + x`, `mean = 0.9 * mean + 0.1 * x` and `bank = torch.cat((bank, x))`."""
    if not isinstance(value, Tensor | Opaque) or value.graph is None:
        return value
    parts: list[cst.BaseExpression] = []
    total = source.left if type(source) is cst.BinaryOperation and type(source.operator) is cst.Divide else source
    if type(total) is cst.BinaryOperation and type(total.operator) is cst.Add:
        parts = [total.left, total.right]
    elif type(source) is cst.Call and source.args and syntax.last_name(source) in ("cat", "concat", "vstack"):
        parts = [element.value for element in getattr(source.args[0].value, "elements", ())]
    name = syntax.dotted(target)
    if name is None or len(parts) != 2 or not any(_scales(part, name) for part in parts):
        return value
    added = parts[_scales(parts[0], name)]
    old = expressions.argument(context, target)
    return retention.accumulate(context, old, Argument(value, context.site(added)), context.site(source))


def _scales(term: cst.BaseExpression, name: str) -> bool:
    if type(term) is cst.BinaryOperation and type(term.operator) is cst.Multiply:
        return name in (syntax.dotted(term.left), syntax.dotted(term.right))
    return syntax.dotted(term) == name
