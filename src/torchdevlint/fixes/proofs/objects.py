"""Which constructors an object surely comes from, and whether all users of a class are in view."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.flow import Flow, once_per_file
from torchdevlint.flow.tree import children, descendants
from torchdevlint.semantics import conventions, guarantees, layers
from torchdevlint.source import syntax

_RETURN_SELF = (layers.MODULE_RETURNS_SELF | layers.MOVE_METHODS) - {"apply"}
_LEAVE_MODULE_ALONE = frozenset({"parameters", "state_dict", "load_state_dict", "zero_grad"})
_ADD_LAYERS = frozenset({"append", "extend", "insert", "add_module"})
_LONGEST_TRAIL = 8


def constructors(flow: Flow, node: cst.CSTNode, depth: int = _LONGEST_TRAIL) -> list[cst.Call]:
    """The calls of which a module is the result, past moves and variables. Empty if it may come from elsewhere."""
    if syntax.method_of(node) in _RETURN_SELF:
        return constructors(flow, syntax.receiver_of(node), depth)
    if type(node) is cst.Call:
        return [node]
    values = flow.values(node) if type(node) is cst.Name else attribute_values(flow, node)
    found = [constructors(flow, value, depth - 1) for value in values] if depth else []
    return [call for calls in found for call in calls] if all(found) else []


def attribute_values(flow: Flow, node: cst.CSTNode) -> list[cst.BaseExpression]:
    """For `self.name`: what this file may assign to it. Empty unless the class itself does, and all of it is known."""
    if type(node) is not cst.Attribute or (cls := flow.class_of_self(node.value)) is None:
        return []
    name = node.attr.value
    if (
        flow.reads_of("setattr")
        or flow.reads_of("vars")
        or flow.attributes("__dict__")
        or flow.attributes("__setattr__")
    ):
        return []
    if flow.functions(name) or (flow.attributes(name) and name in flow.scopes[cls.body].bindings):
        return []
    own = stores_by_class(flow, name).get(cls, [])
    values = [flow.assigned_to(each) for each in dict.fromkeys([*own, *_stores_on_any_class(flow, name)])]
    return list(filter(None, values)) if own and all(values) else []


def buffer_value(flow: Flow, node: cst.Attribute) -> cst.BaseExpression | None:
    """For `self.name`: what its class registers under that name. A module lets only a tensor take its place."""
    given = _buffers(flow).get((flow.class_of_self(node.value), node.attr.value), [])
    return given[0] if len(given) == 1 and syntax.dotted(given[0]) != "None" else None


@once_per_file
def _buffers(flow: Flow) -> dict[tuple[cst.ClassDef | None, object], list[cst.BaseExpression]]:
    found: dict[tuple[cst.ClassDef | None, object], list[cst.BaseExpression]] = {}
    for method in flow.attributes("register_buffer"):
        call, cls = flow.parents[method], flow.class_of_self(method.value)
        given = syntax.positional(call) if type(call) is cst.Call else []
        if cls and len(given) > 1 and type(given[0]) is cst.SimpleString:
            found.setdefault((cls, given[0].evaluated_value), []).append(given[1])
    return found


@once_per_file
def stores_by_class(flow: Flow, name: str) -> dict[cst.ClassDef | None, list[cst.Attribute]]:
    """The assignments to `.name`. Those that are not on a method's `self` stand under None."""
    found: dict[cst.ClassDef | None, list[cst.Attribute]] = {}
    for each in flow.attributes(name):
        if each in flow.stored:
            found.setdefault(flow.class_of_self(each.value), []).append(each)
    return found


@once_per_file
def _stores_on_any_class(flow: Flow, name: str) -> list[cst.Attribute]:
    """A class with an unknown base may be a subclass of any other."""
    groups = stores_by_class(flow, name).items()
    return [each for cls, stores in groups if cls is None or not has_only_torch_bases(flow, cls) for each in stores]


def has_only_torch_bases(flow: Flow, cls: cst.ClassDef) -> bool:
    return all(flow.qualified(base.value).startswith("torch.") for base in cls.bases)


def is_built_here(flow: Flow, node: cst.CSTNode) -> bool:
    """Whether this file itself makes an instance of the class around the node, and hooks into nothing."""
    cls = flow.owner(flow.function(node))
    reads = flow.reads(cls.name.value, flow.bindings[cls.name]) if cls else ()
    return any(type(flow.parents[read]) is cst.Call for read in reads) and not has_hooks(flow)


def layer_kinds(flow: Flow, node: cst.CSTNode) -> set[str]:
    """The classes of `torch.nn` that a callee is made of, a `Sequential` taken apart. Empty if it has others."""
    kinds = {kind for call in constructors(flow, node) for kind in _kinds(flow, call)}
    return kinds if all(kind.startswith("torch.nn.") for kind in kinds) else set()


def _kinds(flow: Flow, call: cst.CSTNode) -> Iterator[str]:
    name = flow.callee(call)
    if type(call) is cst.Call and name == "torch.nn.Sequential" and not syntax.keywords(call):
        for part in call.args:
            yield from _kinds(flow, part.value)
    else:
        yield name


def gives_tensor(flow: Flow, callee: cst.CSTNode) -> bool:
    """A hook may replace a layer's result with anything."""
    kinds = layer_kinds(flow, callee)
    gives = bool(kinds) and all(kind in guarantees.TENSOR_LAYERS or guarantees.is_loss_layer(kind) for kind in kinds)
    return gives and not has_hooks(flow) and not _is_altered(flow, callee)


@once_per_file
def has_hooks(flow: Flow) -> bool:
    is_replaced = any(each in flow.stored for name in ("forward", "__call__") for each in flow.attributes(name))
    return is_replaced or any(flow.attributes(name) or flow.reads_of(name) for name in guarantees.FORWARD_HOOK_SETTERS)


def _is_altered(flow: Flow, layer: cst.CSTNode) -> bool:
    reads = flow.other_reads(layer) if type(layer) is cst.Name else ()
    return any(flow.parents[read] in flow.stored or flow.attribute_on(read) in _ADD_LAYERS for read in reads)


def results(flow: Flow, callee: cst.CSTNode) -> list[cst.CSTNode]:
    """What a function of this file, or an instance of one of its modules, may return. Empty if that is not known."""
    function = _defined(flow, callee)
    if function is None and len(made := constructors(flow, callee)) == 1 and not has_hooks(flow):
        cls = _defined(flow, made[0].func)
        if type(cls) is cst.ClassDef and has_only_torch_bases(flow, cls) and not flow.functions("__call__"):
            function = _forwards(flow).get(cls)
            function = function if function and not function.decorators else None
    if type(function) is not cst.FunctionDef or function.asynchronous:
        return []
    parts = [part for part in descendants(function.body) if flow.function(part) is function]
    *_, (_, last) = children(function.body)
    if type(last) is not cst.Return or any(type(part) is cst.Yield for part in parts):
        return []
    return [part.value or part for part in parts if type(part) is cst.Return]


@once_per_file
def _forwards(flow: Flow) -> dict[cst.ClassDef | None, cst.FunctionDef]:
    return {flow.owner(each): each for each in flow.functions("forward")}


def _defined(flow: Flow, name: cst.CSTNode) -> cst.FunctionDef | cst.ClassDef | None:
    """The one definition that the name stands for, unless a decorator may replace it."""
    if flow.reads_of("globals"):
        return None
    holders = [binding.holder for binding in flow.definitions(name)] if type(name) is cst.Name else []
    if len(holders) != 1 or not isinstance(found := holders[0], cst.FunctionDef | cst.ClassDef):
        return None
    return found if all(flow.name_of(each.decorator) in conventions.NO_GRAD for each in found.decorators) else None


@once_per_file
def calls_in_program(flow: Flow, cls: cst.ClassDef) -> list[cst.Call]:
    """Every call of a module class's instances, if the class is a program's own. Else empty.

    A file that builds and runs its model as soon as it is loaded is a program, and no library to take classes from.
    """
    if flow.parents[cls] is not flow.root or cls.decorators or not has_only_torch_bases(flow, cls) or has_hooks(flow):
        return []
    if _names_forward(flow) or cls in _classes_that_hand_out_self(flow):
        return []
    calls: list[cst.Call] = []
    for read in flow.reads(cls.name.value, flow.bindings[cls.name]):
        made = flow.parents[read]
        if not _stays_inside(flow, read) and not (type(made) is cst.Call and _collect_calls(flow, made, calls, set())):
            return []
        if flow.attribute_on(read):
            return []
    at_top = (call for call in calls if flow.scopes[call].runner is flow.module and not flow.is_under_main_guard(call))
    return calls if any(at_top) else []


@once_per_file
def _names_forward(flow: Flow) -> bool:
    return any(flow.name_of(each.value) != "super" for each in flow.attributes("forward"))


@once_per_file
def _classes_that_hand_out_self(flow: Flow) -> set[cst.ClassDef | None]:
    return {flow.class_of_self(each) for each in flow.reads_of("self") if not _stays_inside(flow, each)}


def _stays_inside(flow: Flow, read: cst.Name) -> bool:
    return bool(flow.attribute_on(read)) or flow.callee(flow.call_of(read)) == "builtins.super"


def _collect_calls(flow: Flow, module: cst.CSTNode, calls: list[cst.Call], seen: set[cst.CSTNode]) -> bool:
    """False if the module goes anywhere else."""
    for use in flow.uses(module):
        parent, method = flow.parents[use], flow.method_on(use)
        if use in seen or type(parent) is cst.Expr or syntax.method_of(method) in _LEAVE_MODULE_ALONE:
            continue
        seen.add(use)
        if type(parent) is cst.Call:
            calls.append(parent)
        elif not (method and syntax.method_of(method) in _RETURN_SELF and _collect_calls(flow, method, calls, seen)):
            return False
    return True
