"""Bind values to names, attributes and items."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core import watching
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.scopes import ModuleScope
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
from torchdevlint.domain.values import Argument, Call, Collection, Const, Instance, Opaque, Value
from torchdevlint.domain import signs


def bind(context: Context, name: str, value: Value) -> None:
    frame, scope = context.frame, context.frame.scope
    cells = frame.outer_names.get(name, scope.cells) if frame.outer_names else scope.cells
    if type(scope) is ModuleScope:
        if name in cells:
            scope.rebound.add(name)
        if type(value) is Const and scope.file is context.checked.file and signs.overrides_globals(scope.file.index):
            context.facts.option_defaults[name] = value
            value = Opaque(name)
    if type(value) is Opaque and not value.name:
        value.name = name
    context.state.write(cells, name, value)


def assign(context: Context, target: cst.CSTNode, value: Value, source: cst.CSTNode | None = None) -> None:
    if type(target) is cst.Name:
        value = context.hooks.assigned(context, target, value, source)
        bind(context, target.value, value)
    elif type(target) is cst.Attribute:
        owner = expressions.evaluate(context, target.value)
        attributes.store(context, owner, target.attr.value, value, context.site(target))
    elif type(target) is cst.Subscript:
        subscripts.store(context, target, Argument(value, context.site(source or target)))
    elif type(target) is cst.Tuple or type(target) is cst.List:
        starred = [type(element) is cst.StarredElement for element in target.elements]
        parts = containers.unpack(context, value, len(starred), exact=not any(starred))
        for element, part, is_starred in zip(target.elements, parts, starred, strict=True):
            assign(context, element.value, Collection((part,), False) if is_starred else part)
    if context.observations and isinstance(target, cst.Name | cst.Attribute | cst.Subscript):
        watching.note(context, context.observations, target, value, is_new=True)


def plain(context: Context, node: cst.Assign) -> None:
    value = expressions.evaluate(context, node.value)
    for target in node.targets:
        if context.repetition:
            value = context.hooks.reassigned(context, target.target, node.value, value)
        assign(context, target.target, value, node.value)


def annotated(context: Context, node: cst.AnnAssign) -> None:
    if node.value:
        value, frame = expressions.evaluate(context, node.value), context.frame
        if type(value) is Opaque:
            value = declarations.declared_anew(
                value, type_hints.read(context, frame.scope, frame.fragment, node.annotation.annotation)
            )
        assign(context, node.target, value, node.value)


def augmented(context: Context, node: cst.AugAssign) -> None:
    left, right = (expressions.argument(context, part) for part in (node.target, node.value))
    if type(left.value) is Collection and type(node.operator) is cst.AddAssign:
        container_methods.extend(context, left.value, left.site, right)
        return
    if type(left.value) is Instance and left.value.is_module:  # a `ModuleList` or its kin
        call = Call(context.site(node), [right])
        call.name = "extend"
        context.models.of(left.value).method(context, left.value, call)
        return
    if context.repetition and type(node.operator) is cst.AddAssign:
        right = right._replace(value=context.hooks.accumulated(context, left, right, context.site(node)))
    value = expressions.binary(context, node, left, right)
    # An operator that works in place leaves the same tensor in the attribute or item.
    if type(left.value) is not Tensor or type(node.target) is cst.Name:
        assign(context, node.target, value)
