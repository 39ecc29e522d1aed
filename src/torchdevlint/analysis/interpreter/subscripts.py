"""Read and write by subscript."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import Indices
from torchdevlint.analysis.interpreter import expressions
from torchdevlint.domain.values import Argument, Either, Opaque, Value


def _indices(context: Context, node: cst.Subscript) -> Indices:
    found: Indices = []
    for element in node.slice:
        part = element.slice
        if type(part) is cst.Index:
            found.append(expressions.argument(context, part.value))
        elif type(part) is cst.Slice:
            for bound in (part.lower, part.upper, part.step):
                if bound is not None and type(bound) is not cst.Integer:
                    expressions.evaluate(context, bound)
            found.append(None)
    return found


def key_of(indices: Indices) -> Value | None:
    if len(indices) != 1:
        return Opaque()
    return indices[0].value if indices[0] else None


def load(context: Context, node: cst.Subscript) -> Value:
    holder = expressions.argument(context, node.value)
    return item(context, holder, _indices(context, node), node)


def item(context: Context, holder: Argument, indices: Indices, node: cst.Subscript) -> Value:
    if type(holder.value) is Either:
        holder = Argument(joins.narrow(holder.value), holder.site)
    return context.models.of(holder.value).item(context, holder, indices, node)


def store(context: Context, node: cst.Subscript, stored: Argument) -> None:
    given, indices = expressions.argument(context, node.value), _indices(context, node)
    for holder in joins.options(joins.narrow(given.value)):
        context.models.of(holder).store_item(context, Argument(holder, given.site), indices, node, stored)


def kept(context: Context, holder: Argument, indices: Indices, node: cst.Subscript, stored: Argument) -> Value:
    """The value that goes under an index, as the holder keeps it."""
    index = next(filter(None, indices), None)
    return context.hooks.kept(context, holder, stored, context.site(node), index) if index else stored.value
