"""What the rest of a file does with a tensor's autograd graph, as far as its syntax shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Flag, auto

import libcst as cst

from torchdevlint.flow.names import Flow
from torchdevlint.flow.tree import descendants
from torchdevlint.semantics import conventions, libraries, operators
from torchdevlint.source import syntax

_BACKWARD = frozenset({"backward", "manual_backward", "grad"})
_DROP_THE_GRAPH = frozenset("item tolist detach numpy data shape size argmax append extend insert clear keys".split())
_PLAIN_RESULTS = ("numpy.", "matplotlib.", "math.", "wandb.", "logging.", "torch.save")
_PLAIN_BUILTINS = frozenset(f"builtins.{name}" for name in "print len float int str round format bool".split())
_INSPECTING_BUILTINS = frozenset(f"builtins.{name}" for name in "set id getattr hasattr".split())
_PLAIN_ATTRIBUTES = frozenset("cpu cuda to items values get pop popleft setdefault copy T dtype device".split())
_ADDS = frozenset({"append", "extend", "insert", "appendleft"})
_ENDS = (cst.BaseSmallStatement, cst.BaseCompoundStatement, cst.Comparison, cst.FormattedStringExpression)


class Fate(Flag):
    """No member means that the value is at most printed, logged or turned into numbers."""

    NONE = 0
    BACKPROPAGATED = auto()
    HANDED_ON = auto()  # to code that is not in view
    RETURNED = auto()  # to callers in this file, which are followed
    INSPECTED = auto()  # for more than its numbers: its identity, its graph, or what was attached to it


def fate_of_holder(flow: Flow, holder: cst.CSTNode) -> Fate:
    """Of what is kept in a variable or attribute, or in an item of one."""
    return _follow(flow, readers(flow, holder))


def fate_of_result(flow: Flow, function: cst.FunctionDef) -> Fate:
    return _follow(flow, calls_of(flow, function))


def calls_of(flow: Flow, function: cst.FunctionDef) -> list[cst.CSTNode]:
    """The calls in this file of anything with the function's name."""
    name = function.name.value
    named: Iterable[cst.CSTNode] = flow.attributes(name) if flow.owner(function) else flow.reads_of(name)
    return [flow.parents[each] for each in named if type(flow.parents[each]) is cst.Call]


def bound_arguments(flow: Flow, function: cst.FunctionDef, call: cst.Call) -> Iterator[tuple[cst.Param, cst.CSTNode]]:
    is_static = any(flow.name_of(each.decorator) == "staticmethod" for each in function.decorators)
    parameters = syntax.parameters(function)[bool(flow.owner(function)) and not is_static :]
    yield from zip(parameters, syntax.positional(call), strict=False)
    keywords = syntax.keywords(call)
    yield from ((each, keywords[each.name.value]) for each in parameters if each.name.value in keywords)


def runs_without_grad(flow: Flow, function: cst.FunctionDef) -> bool:
    """Whether some caller in this file, however far up, turns autograd off."""
    waiting, seen = [function], {function}
    while waiting:
        current = waiting.pop()
        decorators = {flow.name_of(each.decorator) for each in current.decorators}
        if decorators & conventions.NO_GRAD or current.name.value in conventions.HOOKS_WITHOUT_GRAD:
            return True
        for call in calls_of(flow, current):
            blocks = (outer for outer in flow.ancestors(call) if type(outer) is cst.With)
            if any(flow.name_of(each.item) in conventions.NO_GRAD for block in blocks for each in block.items):
                return True
            if (caller := flow.function(call)) and caller not in seen:
                seen.add(caller)
                waiting.append(caller)
    return False


def readers(flow: Flow, holder: cst.CSTNode) -> list[cst.CSTNode]:
    if type(holder) is cst.Subscript or syntax.method_of(holder):
        return readers(flow, holder.value if type(holder) is cst.Subscript else syntax.receiver_of(holder))
    if type(holder) is cst.Attribute:
        return [each for each in flow.attributes(holder.attr.value) if each not in flow.stored]
    if type(holder) is cst.Name:
        bindings = [flow.bindings[holder]] if holder in flow.bindings else flow.definitions(holder)
        return [read for binding in bindings for read in flow.reads(holder.value, binding)]
    parts = holder.elements if isinstance(holder, cst.Tuple | cst.List) else ()
    return [read for part in parts for read in readers(flow, part.value)]


def _follow(flow: Flow, starts: list[cst.CSTNode]) -> Fate:
    fate, waiting, seen = Fate.NONE, list(starts), set(starts)
    while waiting:
        for step in _next(flow, waiting.pop()):
            if isinstance(step, Fate):
                fate |= step
            elif step not in seen:
                seen.add(step)
                waiting.append(step)
    return fate


def _next(flow: Flow, node: cst.CSTNode) -> Iterator[cst.CSTNode | Fate]:
    """The expressions that take the graph on from this one, or what ends it."""
    parent, attribute = flow.parents[node], flow.attribute_on(node)
    if attribute:
        if attribute in _BACKWARD:
            yield Fate.BACKPROPAGATED
        elif attribute not in _DROP_THE_GRAPH:
            yield parent
            is_plain = attribute in _PLAIN_ATTRIBUTES or operators.signature(f"Tensor.{attribute}")
            if not is_plain and not _asserts_no_graph(flow, parent):
                yield Fate.INSPECTED
    elif type(parent) is cst.Index or flow.callee(flow.call_of(node)) in _INSPECTING_BUILTINS:
        yield Fate.INSPECTED
        yield from _through_call(flow, call) if (call := flow.call_of(node)) else ()
    elif type(parent) is cst.Arg:
        yield from _through_call(flow, flow.parents[parent])
    elif isinstance(parent, cst.For | cst.CompFor | cst.AugAssign | cst.NamedExpr):
        yield from readers(flow, parent.target)
    elif isinstance(parent, cst.Return | cst.Yield | cst.Lambda):
        function = flow.function(node)
        calls = calls_of(flow, function) if function else []
        yield Fate.RETURNED if calls and type(parent) is cst.Return else Fate.HANDED_ON
        yield from calls
    elif targets := flow.targets_of(node):
        yield from (read for target in targets for read in readers(flow, target))
    elif not isinstance(parent, _ENDS) and parent not in flow.stored and parent is not flow.root:
        yield parent


def _asserts_no_graph(flow: Flow, probe: cst.CSTNode) -> bool:
    """`assert loss.grad_fn is None` and `assert not loss.requires_grad` fail for as long as the graph is kept."""
    if type(statement := flow.statement(probe)) is not cst.Assert:
        return False
    test = flow.parents[probe]
    if flow.name_of(probe) == "grad_fn" and type(test) is cst.Comparison:
        return type(test.comparisons[0].operator) is cst.Is
    return flow.name_of(probe) == "requires_grad" and cst.UnaryOperation in (type(test), type(statement.test))


def _through_call(flow: Flow, call: cst.CSTNode) -> Iterator[cst.CSTNode | Fate]:
    function, name = flow.callee(call), flow.name_of(call)
    if name in _BACKWARD:
        yield Fate.BACKPROPAGATED
    elif syntax.method_of(call) in _ADDS and not function:
        yield from readers(flow, syntax.receiver_of(call))
    elif function.startswith(("torch.", "builtins.")) and function not in _PLAIN_BUILTINS and function != "torch.save":
        yield call
    elif not (function in _PLAIN_BUILTINS or function.startswith(_PLAIN_RESULTS) or name in libraries.HARMLESS_METHODS):
        yield Fate.HANDED_ON
        yield call
        # A function of this file that back-propagates at all is taken to do so with what it is given.
        bodies = (part for each in flow.functions(name) for part in descendants(each.body))
        if any(syntax.method_of(part) in _BACKWARD for part in bodies):
            yield Fate.BACKPROPAGATED
