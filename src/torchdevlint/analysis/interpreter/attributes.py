"""Read and write attributes, and find those that a project's class declares."""

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import Bound, Function
from torchdevlint.analysis.core.models import model_of
from torchdevlint.analysis.interpreter import classes, functions
from torchdevlint.domain.sites import Site
from torchdevlint.domain.values import Argument, Call, Const, Instance, Opaque, Value


def load(context: Context, owner: Value, name: str, node: ir.Attribute, *, called: bool = False) -> Value:
    return model_of(owner).attribute(context, owner, name, node, called)


def store(context: Context, owner: Value, name: str, value: Value, site: Site) -> bool:
    """False if a setter decides what is kept."""
    if type(value) is Opaque and not value.name:
        value.name = name
    is_kept = False
    for option in joins.options(owner):
        if not (type(option) is Instance and option.cls and _is_intercepted(context, option, name, value, site)):
            model_of(option).store(context, option, name, value, site)
            is_kept = True
    return is_kept


def _is_intercepted(context: Context, owner: Instance, name: str, value: Value, site: Site) -> bool:
    """Run the class's `__setattr__`, or the property's setter, if it has one."""
    lineage = classes.lineage(context, owner.cls)
    given = [Argument(value, site)]
    if (method := lineage.method("__setattr__")) and method is not context.frame.function:
        given.insert(0, Argument(Const(name) if name else Opaque(), site))
        if name in owner.cells and not owner.is_module:  # it may store in a way that is not followed
            context.state.write(owner.cells, name, Opaque(name))
    elif (method := lineage.setter(name)) is None:
        return False
    classes.force(context, owner)
    functions.call(context, method, Call(site, given), owner)
    return True


def call_special(context: Context, owner: Value, name: str, site: Site, *given: Value | Argument) -> Value | None:
    """Call `__getitem__`, `__enter__` or the like. None unless the owner's class in the project has it."""
    method = classes.lineage(context, owner.cls).method(name) if type(owner) is Instance and owner.cls else None
    if method is None:
        return None
    call = Call(site, [each if isinstance(each, Argument) else Argument(each, site) for each in given])
    return functions.call(context, method, call, owner)


def declared(context: Context, owner: Instance, name: str, node: ir.Attribute, called: bool) -> Value | None:
    """What the object itself, or its class in the project, has under this name."""
    value = owner.cells.get(name)
    if owner.cls is None:
        return value
    lineage = classes.lineage(context, owner.cls)
    if value is not None:
        return escapes.weakened(value) if lineage.intercepts_reads else value
    if method := lineage.method(name):
        return bound(context, method, owner, node)
    value = classes.class_attribute(context, owner.cls, name)
    return None if called and type(value) is Opaque else value


def bound(context: Context, method: Function, receiver: Value, node: ir.Attribute) -> Value:
    if not method.decorators:
        return Bound(method, receiver)
    if method.decorators & {"property", "cached_property"}:
        value = functions.call(context, method, Call(context.site(node), []), receiver)
        return Opaque("device") if type(value) is Opaque and method.name == "device" else value
    if "staticmethod" in method.decorators:
        return method
    is_of_class = type(receiver) is Instance and "classmethod" in method.decorators
    return Bound(method, getattr(receiver, "cls", receiver) if is_of_class else receiver)
