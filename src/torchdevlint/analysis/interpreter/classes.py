"""The project's classes: their ancestry, their attributes and their construction."""

from functools import partial
from itertools import takewhile

from torchdevlint import ir
from torchdevlint.analysis.core import escapes, frames, places
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ClassValue, Deferred, Function, Lineage
from torchdevlint.analysis.core.frames import Frame
from torchdevlint.analysis.core.scopes import Scope
from torchdevlint.analysis.interpreter import attributes, functions, imports
from torchdevlint.domain.sites import Role
from torchdevlint.domain.values import Call, Collection, External, Instance, ObjectKind, Opaque, Slot, Value
from torchdevlint.semantics import libraries

_LITERALS = (ir.Const, ir.Format, ir.Collection, ir.Dict)


def lineage(context: Context, cls: ClassValue) -> Lineage:
    if cls.lineage is not None:
        return cls.lineage
    found = cls.lineage = Lineage([cls])
    for base in (imports.meaning(context, cls.scope, ir.path_of(each)) for each in cls.node.bases):
        if type(base) is External:
            base = imports.from_source(context, base)
        if type(base) is ClassValue and base is not cls:
            inherited = lineage(context, base)
            found.classes = [known for known in found.classes if known not in inherited.classes] + inherited.classes
            found.libraries = list(dict.fromkeys(found.libraries + inherited.libraries))
            found.has_unknown_base |= inherited.has_unknown_base
        elif type(base) is External:
            found.libraries.append(base.name)
            found.has_unknown_base |= not libraries.is_known_base(base.name)
        else:
            found.has_unknown_base = True
    has_forward = found.has_unknown_base and found.method("forward") is not None
    found.intercepts_reads = found.method("__getattribute__") is not None
    found.is_module = has_forward or any(map(libraries.is_module_base, found.libraries))
    return found


def class_attribute(context: Context, cls: ClassValue, name: str) -> Value | None:
    """A constant is a setting that a subclass or any instance may override, and so is not trusted."""
    ancestry = lineage(context, cls)
    owner = next((known for known in ancestry.classes if name in known.fields or name in known.values), None)
    if owner is None:
        return None
    if name not in owner.values:
        owner.values[name] = Opaque(name)
        earlier, node = _field(context, owner, name)
        value = earlier.evaluate(node) if node and not isinstance(node, _LITERALS) else None
        if value is not None and not isinstance(value, Opaque | Function):
            if ancestry.has_unknown_base or _may_be_changed(name, owner.scope.file, context.checked.file):
                escapes.weaken(earlier, value)
                value = escapes.weakened(value)
            owner.values[name] = value
    return owner.values[name]


def _may_be_changed(name: str, *files: ir.File) -> bool:
    moves = (f".{name}.to", f".{name}.cuda")
    return any(
        any(name in ir.names_in(path)[1:] for path in file.usage.stores)
        or any(path.endswith(moves) for path in file.usage.callees)
        for file in files
    )


def _field(context: Context, cls: ClassValue, name: str) -> tuple[Context, ir.Instruction | None]:
    """The expression that a class body gives a name, and a context in which it can be evaluated."""
    scope = Scope(cls.file, cls.scope)
    for other in takewhile(lambda other: other != name, cls.fields):
        scope.cells[other] = Deferred(partial(_sibling, context, cls, other), Opaque(other))
    earlier = context.detached(frames.outer_frame(context.checked, scope, Role.SETUP, cls.name))
    match cls.fields[name]:
        case [ir.Assign([ir.Name(), *_], _, value)]:
            return earlier, value
    return earlier, None


def _sibling(context: Context, cls: ClassValue, name: str) -> Value:
    return class_attribute(context, cls, name) or Opaque(name)


def new_instance(context: Context, cls: ClassValue, call: Call) -> Instance:
    kind = ObjectKind.MODULE if lineage(context, cls).is_module else ObjectKind.PLAIN
    instance = Instance(kind, call.site, "", cls, context.tick())
    if instance.is_module:
        context.hooks.module_made(context, instance, call)
    return instance


def instantiate(context: Context, cls: ClassValue, call: Call) -> Value:
    ancestry = lineage(context, cls)
    constructor = ancestry.method("__init__")
    if constructor is None and not ancestry.is_module and not ancestry.has_unknown_base:
        if any(known.fields for known in ancestry.classes):
            return _data_class(context, cls, call)
    instance = new_instance(context, cls, call)
    if constructor is None:
        context.hooks.inherited_constructor(context, instance, call)
    elif ancestry.is_module and context.hooks.constructor_can_wait(context, constructor, call):
        instance.pending = call
        context.hooks.calling(context, constructor, call, True)
    else:
        functions.call(context, constructor, call, instance)
    if ancestry.method("__new__") or any(map(_has_metaclass, ancestry.classes)):
        force(context, instance)
        escapes.escape(context, instance)
    return instance


def _has_metaclass(cls: ClassValue) -> bool:
    paths = (ir.path_of(each.value) for each in cls.node.keywords if each.keyword == "metaclass")
    return any(not cls.file.usage.resolve(path).startswith("abc.") for path in paths)


def _data_class(context: Context, cls: ClassValue, call: Call) -> Value:
    ancestry = lineage(context, cls)
    owners = {name: known for known in reversed(ancestry.classes) for name in known.fields}
    options = {name: _field_options(context, owner, name) for name, owner in owners.items()}
    names = [name for name in owners if getattr(options[name].get("init"), "value", True) is not False]
    instance = record(context, names, call, cls)
    if call.more_positional or call.more_keywords:
        return instance
    for name in owners:
        if name not in names or call.get(names.index(name), name) is None:
            if factory := options[name].get("default_factory"):
                instance.cells[name] = context.invoke(factory, Call(call.site, []))
            else:
                instance.cells.pop(name, None)  # the class's attribute serves
    attributes.call_special(context, instance, "__post_init__", call.site)
    return instance


def _field_options(context: Context, cls: ClassValue, name: str) -> dict[str, Value]:
    """The keywords of `name = field(...)`, where they can decide a device or a position."""
    if cls.fields[name][-1].usage.keywords.isdisjoint(("default_factory", "init")):
        return {}
    earlier, node = _field(context, cls, name)
    keywords = node.keywords if type(node) is ir.Call and ir.name_of(node) == "field" else {}
    return {key: earlier.evaluate(given) for key, given in keywords.items()}


def record(context: Context, fields: list[str], call: Call, cls: ClassValue | None = None) -> Instance:
    """A named tuple or a data class."""
    instance = Instance(ObjectKind.PLAIN, call.site, "", cls, context.tick())
    if call.more_positional or call.more_keywords:
        escapes.escape_arguments(context, call)
        return instance
    values = [call.value(index, name) or Opaque(name) for index, name in enumerate(fields)]
    instance.cells.update(zip(fields, values, strict=True))
    instance.cells[Slot.CHILDREN] = Collection(tuple(values), True, "tuple")
    return instance


def force(context: Context, module: Instance) -> None:
    """Run a constructor that has been put off, then any move that came after it."""
    call, module.pending = module.pending, None
    if call is None:
        return
    place, constructor = places.place_of(module), lineage(context, module.cls).method("__init__")
    earlier = context.detached(Frame(context.frame.scope, call.site.activation))
    if constructor:
        functions.call(earlier, constructor, call, module)
    context.hooks.built_late(earlier, module, place)
