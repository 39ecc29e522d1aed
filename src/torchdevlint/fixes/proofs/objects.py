"""Which constructors an object surely comes from, and what may change its layers."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import lookups, users
from torchdevlint.linker import Project, names
from torchdevlint.semantics import conventions, guarantees, layers

_RETURN_SELF = (layers.MODULE_RETURNS_SELF | layers.MOVE_METHODS) - {"apply"}
_LEAVE_MODULE_ALONE = frozenset({"parameters", "state_dict", "load_state_dict", "zero_grad"})
_ADD_LAYERS = frozenset({"append", "extend", "insert", "add_module"})
_LONGEST_TRAIL = 8


def constructors(node: ir.Instruction, depth: int = _LONGEST_TRAIL) -> list[ir.Call]:
    """The calls of which a module is the result, past moves and variables. Empty if it may come from elsewhere."""
    if ir.method_of(node) in _RETURN_SELF:
        return constructors(ir.receiver_of(node), depth)
    if type(node) is ir.Call:
        return [node]
    values = ir.values(node) if type(node) is ir.Name else attribute_values(node)
    found = [constructors(value, depth - 1) for value in values] if depth else []
    return [call for calls in found for call in calls] if all(found) else []


def attribute_values(node: ir.Instruction) -> list[ir.Instruction]:
    """For `self.name`: what this file may assign to it. Empty unless the class itself does, and all of it is known."""
    if type(node) is not ir.Attribute or (cls := ir.class_of_self(node.value)) is None:
        return []
    file, name = node.file, node.name
    is_reflective = any(map(file.reads_of, ("setattr", "vars"))) or lookups.mentions(file, "__dict__", "__setattr__")
    if is_reflective or file.functions(name) or name in cls.body.scope.bindings:
        return []
    own = stores_by_class(file, name).get(cls, [])
    values = [ir.assigned_to(each) for each in dict.fromkeys([*own, *_stores_on_any_class(file, name)])]
    return list(filter(None, values)) if own and all(values) else []


def buffer_value(node: ir.Attribute) -> ir.Instruction | None:
    """For `self.name`: what its class registers under that name. A module lets only a tensor take its place."""
    given = _buffers(node.file).get((ir.class_of_self(node.value), node.name), [])
    return given[0] if len(given) == 1 and not ir.is_const(given[0], None) else None


@ir.remembered
def _buffers(file: ir.File) -> dict[tuple[ir.Class | None, object], list[ir.Instruction]]:
    found: dict[tuple[ir.Class | None, object], list[ir.Instruction]] = {}
    for method in file.attributes("register_buffer"):
        call, cls = method.parent, ir.class_of_self(method.value)
        given = call.positional if type(call) is ir.Call else []
        if cls and len(given) > 1 and (label := ir.string_of(given[0])):
            found.setdefault((cls, label), []).append(given[1])
    return found


@ir.remembered
def stores_by_class(file: ir.File, name: str) -> dict[ir.Class | None, list[ir.Attribute]]:
    """The assignments to `.name`. Those that are not on a method's `self` stand under None."""
    found: dict[ir.Class | None, list[ir.Attribute]] = {}
    for each in lookups.stores(file, name):
        found.setdefault(ir.class_of_self(each.value), []).append(each)
    return found


@ir.remembered
def _stores_on_any_class(file: ir.File, name: str) -> list[ir.Attribute]:
    """A class with an unknown base may be a subclass of any other."""
    groups = stores_by_class(file, name).items()
    return [each for cls, stores in groups if cls is None or not has_only_torch_bases(cls) for each in stores]


def has_only_torch_bases(cls: ir.Class) -> bool:
    return all(ir.qualified(base).startswith("torch.") for base in cls.bases)


def is_built_here(node: ir.Instruction) -> bool:
    """Whether this file itself makes an instance of the class around the node, and hooks into nothing."""
    cls = ir.owner_of(node)
    reads = ir.reads(cls.name, cls.target.binding) if cls else ()
    return any(map(lookups.is_called, reads)) and not has_hooks(node.file)


def layer_kinds(node: ir.Instruction) -> set[str]:
    """The classes of `torch.nn` that a callee is made of, a `Sequential` taken apart. Empty if it has others."""
    kinds = {kind for call in constructors(node) for kind in _kinds(call)}
    return kinds if all(kind.startswith("torch.nn.") for kind in kinds) else set()


def _kinds(call: ir.Instruction) -> Iterator[str]:
    name = ir.callee(call)
    if type(call) is ir.Call and name == "torch.nn.Sequential" and not call.keywords:
        for part in call.args:
            yield from _kinds(part.value)
    else:
        yield name


def gives_tensor(callee: ir.Instruction) -> bool:
    """A hook may replace a layer's result with anything."""
    kinds = layer_kinds(callee)
    gives = bool(kinds) and all(kind in guarantees.TENSOR_LAYERS or guarantees.is_loss_layer(kind) for kind in kinds)
    return gives and not has_hooks(callee.file) and not _is_altered(callee)


@ir.remembered
def has_hooks(file: ir.File) -> bool:
    is_replaced = any(each.stored for name in ("forward", "__call__") for each in file.attributes(name))
    return is_replaced or bool(lookups.mentions(file, *guarantees.FORWARD_HOOK_SETTERS))


def may_be_hooked(site: Site) -> bool:
    return any(map(has_hooks, lookups.near(site, "forward", "__call__", *guarantees.FORWARD_HOOK_SETTERS)))


def may_be_rewired(site: Site) -> bool:
    """Whether other code may hook into the layers that this method runs, or put others in their place."""
    function = site.node.function
    parts = (each.func for each in lookups.calls_in(function or site.node) if type(each.func) is ir.Attribute)
    is_swapped = any(any(users.foreign_stores(site.project, each)) for each in parts)
    is_exported = site.project.is_exported(site.file) and not is_built_here(site.node)
    return is_swapped or may_be_hooked(site) or is_exported or bool(site.project.unlinked_users(site.file))


def _is_altered(layer: ir.Instruction) -> bool:
    reads = ir.other_reads(layer) if type(layer) is ir.Name else ()
    return any(read.parent.stored or ir.attribute_on(read) in _ADD_LAYERS for read in reads)


def results(callee: ir.Instruction) -> list[ir.Instruction]:
    """What a function of this file, or an instance of one of its modules, may return. Empty if that is not known."""
    function = _defined(callee)
    if function is None and len(made := constructors(callee)) == 1 and not has_hooks(callee.file):
        cls = _defined(made[0].func)
        if type(cls) is ir.Class and has_only_torch_bases(cls) and not callee.file.functions("__call__"):
            function = _forwards(callee.file).get(cls)
            function = function if function and not function.decorators else None
    return lookups.returned_by(function) if type(function) is ir.Function and not function.is_async else []


@ir.remembered
def _forwards(file: ir.File) -> dict[ir.Class | None, ir.Function]:
    return {each.owner: each for each in file.functions("forward")}


def _defined(name: ir.Instruction) -> ir.Function | ir.Class | None:
    """The one definition that the name stands for, unless a decorator may replace it."""
    if name.file.reads_of("globals"):
        return None
    holders = [binding.holder for binding in ir.definitions(name)] if type(name) is ir.Name else []
    if len(holders) != 1 or not isinstance(found := holders[0], ir.Function | ir.Class):
        return None
    return found if lookups.decorators(found) <= conventions.NO_GRAD else None


def instance_calls(project: Project, cls: ir.Class) -> list[ir.Call]:
    """Every call of a module class's instances. Empty if one of them may be called unseen."""
    file, made = cls.file, [use for use in names.references(project, cls) if lookups.taker(use) != "builtins.super"]
    if (
        cls.decorators
        or not has_only_torch_bases(cls)
        or users.has_unseen_uses(project, cls)
        or not all(map(lookups.is_called, made))
    ):
        return []
    if any(has_hooks(each) for each in project.files_naming("forward", *guarantees.FORWARD_HOOK_SETTERS, near=file)):
        return []
    selves = (each for each in file.reads_of("self") if cls.holds(each) and not ir.attribute_on(each))
    if any(lookups.taker(each) != "builtins.super" for each in selves):
        return []
    if any(ir.name_of(each.value) != "super" for each in project.attributes("forward", file)):
        return []
    calls, waiting = list[ir.Call](), [each.parent for each in made]
    for module in waiting:
        for use in ir.uses(module, importable=users.is_imported(project, module.file)):
            method = ir.method_on(use)
            if type(use.parent) is ir.Call:
                calls.append(use.parent)
            elif method and ir.method_of(method) in _RETURN_SELF:
                waiting += {method} - set(waiting)
            elif type(use.parent) is not ir.Discard and ir.method_of(method) not in _LEAVE_MODULE_ALONE:
                return []
    # Classes that a file only tries out, in a function or under its main guard, are there for code that is not in view.
    return calls if any(not call.function and not ir.is_under_main_guard(call) for call in calls) else []
