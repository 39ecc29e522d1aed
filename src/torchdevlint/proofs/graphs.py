"""Whether a kept tensor's autograd graph is of no use to anyone."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.events import Retention
from torchdevlint.flow import Flow, flow_of
from torchdevlint.proofs import objects, tensors
from torchdevlint.source import syntax

_PLAIN_CONTAINERS = frozenset({"builtins.list", "builtins.dict", "collections.defaultdict"})


def detaching_is_safe(kept: Retention) -> bool:
    """`backward()` always runs on this very tensor and frees its graph, so no later reader can back-propagate it.

    It must go into a plain list or sum, and nothing may depend on its being that very object.
    """
    name = kept.stored.node
    if type(name) is not cst.Name or not kept.site.is_checked or not kept.saves_tensors:
        return False
    flow = flow_of(kept.site.fragment)
    reads = [read for read in flow.other_reads(name) if read is not name]
    if not _is_plain_holder(flow, kept.holder.site.node) or not all(_is_plain_use(flow, read) for read in reads):
        return False
    if not (values := flow.values(name)) or not all(_is_new_tensor(flow, value) for value in values):
        return False
    for read in reads:
        call = flow.method_on(read)
        if call and syntax.method_of(call) == "backward" and not call.args:
            if flow.runs_with(name, read) and flow.is_unchanged(name, read) and _is_unread_until(flow, name, read):
                return True
    return False


def _is_new_tensor(flow: Flow, value: cst.CSTNode) -> bool:
    """Torch has just made it, so nobody has tagged or noted it. An unknown criterion may give anything."""
    if len(flow.targets_of(value)) != 1:
        return False
    if type(value) is cst.Call and not syntax.method_of(value) and not flow.callee(value):
        return objects.gives_tensor(flow, value.func)
    is_computed = isinstance(value, cst.Call | cst.BinaryOperation)
    return syntax.method_of(value) in ("mean", "sum") or (is_computed and bool(tensors.tensors_in(flow).sure(value)))


def _is_plain_holder(flow: Flow, holder: cst.CSTNode) -> bool:
    """A list, a dictionary or a running total in a variable. A subclass may put anything in an attribute."""
    if type(holder) is cst.Subscript:
        return _is_plain_holder(flow, holder.value)
    found = flow.definitions(holder) if type(holder) is cst.Name else ()
    values = [each.value for each in found if type(each.holder) is not cst.AugAssign]
    return bool(values) and all(value is not None and _is_plain_value(flow, value) for value in values)


def _is_plain_value(flow: Flow, value: cst.CSTNode) -> bool:
    if type(value) is cst.Dict:
        return all(_is_plain_value(flow, each.value) for each in value.elements)
    if type(value) is cst.BinaryOperation:
        return type(value.operator) is cst.Add
    if type(value) is cst.Call and flow.callee(value) in _PLAIN_CONTAINERS:
        return all(flow.qualified(each.value).startswith("builtins.") for each in value.args)
    return type(value) is cst.List or syntax.is_number(value)


def _is_plain_use(flow: Flow, read: cst.Name) -> bool:
    parent, call = flow.parents[read], flow.call_of(read)
    if type(parent) is cst.Attribute:
        return parent not in flow.stored and not parent.attr.value.endswith("_")
    is_printed = flow.callee(call) in ("builtins.print", "builtins.float") or syntax.method_of(call) == "format"
    is_operand = isinstance(parent, cst.BinaryOperation | cst.AugAssign) and read not in flow.stored
    return is_printed or is_operand or type(parent) is cst.FormattedStringExpression


def _is_unread_until(flow: Flow, stored: cst.Name, backward: cst.Name) -> bool:
    """Where `backward()` comes second, nothing in between may reach the container."""
    keeping, freeing = flow.statement(stored), flow.statement(backward)
    if flow.start(freeing) < flow.start(keeping):
        return True
    if flow.parents[keeping] is not flow.parents[freeing]:
        return False
    between = flow.statements_between(flow.parents[keeping], flow.spans[keeping][1], flow.start(freeing))
    return all(type(each) is cst.Expr and syntax.method_of(each.value) == "zero_grad" for each in between)
