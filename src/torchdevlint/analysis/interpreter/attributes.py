"""Read and write attributes, and find those that a project's class declares."""

from __future__ import annotations

import libcst as cst

from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound, Function
from torchdevlint.analysis.interpreter import classes, functions
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Argument, Call, Const, Instance, Opaque, Value


def load(context: Context, owner: Value, name: str, node: cst.Attribute, *, called: bool = False) -> Value:
    return context.models.of(owner).attribute(context, owner, name, node, called)


def store(context: Context, owner: Value, name: str, value: Value, site: Site) -> None:
    if type(value) is Opaque and not value.name:
        value.name = name
    for option in joins.options(owner):
        context.models.of(option).store(context, option, name, value, site)


def declared(context: Context, owner: Instance, name: str, node: cst.Attribute, called: bool) -> Value | None:
    """What the object itself, or its class in the project, has under this name."""
    if (value := owner.cells.get(name)) is not None or owner.cls is None:
        return value
    if method := classes.lineage(context, owner.cls).method(name):
        return bound(context, method, owner, node)
    return None if called else classes.class_attribute(context, owner.cls, name)


def bound(context: Context, method: Function, receiver: Value, node: cst.Attribute) -> Value:
    if not method.decorators:
        return Bound(method, receiver)
    if method.decorators & {"property", "cached_property"}:
        value = functions.call(context, method, Call(context.site(node), []), receiver)
        return Opaque("device") if type(value) is Opaque and method.name == "device" else value
    if "staticmethod" in method.decorators:
        return method
    is_of_class = type(receiver) is Instance and "classmethod" in method.decorators
    return Bound(method, getattr(receiver, "cls", receiver) if is_of_class else receiver)


def dynamic(context: Context, owner: Argument, name: Value | None) -> Value:
    """`getattr`. A default that it may have is not followed."""
    if type(name) is Const and isinstance(name.value, str) and type(owner.value) is not Instance:
        return Opaque(name.value)
    if type(owner.value) is Instance and type(name) is Const:
        classes.force(context, owner.value)
        found = owner.value.cells.get(name.value)
        return found if isinstance(found, Tensor | Instance) else Opaque(str(name.value))
    return Opaque()
