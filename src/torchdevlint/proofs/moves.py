"""Fixes of a tensor's move: assigning its result, and folding it into the factory."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Move, Need
from torchdevlint.flow import Flow, flow_of
from torchdevlint.flow.failures import may_be_caught, runs_unseen_code
from torchdevlint.proofs import devices, objects, tensors
from torchdevlint.semantics import operators
from torchdevlint.source import syntax

_LEAF_SIGNS = frozenset({"grad", "requires_grad", "requires_grad_", "retain_grad", "is_leaf", "register_hook"})


def would_lose_the_copy(move: Move) -> bool:
    """The receiver is a loop's variable that nothing reads afterwards, so its container would keep the original."""
    flow, name = flow_of(move.site.fragment), move.receiver.node
    if type(name) is not cst.Name or not any(type(each.holder) is cst.For for each in flow.definitions(name)):
        return False
    return all(flow.start(read) <= flow.start(name) for read in flow.other_reads(name))


def assigning_is_safe(move: Move) -> bool:
    """The unmoved tensor always goes on to meet an operand on the very device that the move names.

    In a run that worked it was therefore on that device, and the move gave back the same tensor. It must be no leaf,
    whose gradient the copy would not get.
    """
    flow, name = flow_of(move.site.fragment), move.receiver.node
    if type(name) is not cst.Name or move.site.activation.call is not None:
        return False
    signs = (each for sign in _LEAF_SIGNS for each in flow.attributes(sign))
    if any(flow.scopes[each].runner is flow.scopes[name].runner for each in signs):
        return False
    if move.device_argument and not devices.is_device(flow, move.device_argument.node):
        return False
    return not (objects.has_hooks(flow) or flow.functions("__call__")) and any(
        _always_fails(flow, move, name, need) for need in move.needed_at
    )


def _always_fails(flow: Flow, move: Move, name: cst.Name, need: Need) -> bool:
    if need.chosen and not (
        move.device_argument and devices.copy_of(need.chosen, move.site) == move.device_argument.code
    ):
        return False
    if need.lenient and tensors.tensors_in(flow).sure(name) is not tensors.Sure.BATCH:
        return False
    for site in need.meeting.chain():
        if site.activation is move.site.activation:
            is_used = any(flow.holds(site.node, flow.start(read)) for read in flow.other_reads(name))
            follows = flow.runs_with(name, site.node) and flow.is_unchanged(name, site.node)
            is_direct = not runs_unseen_code(flow, move.site.node, site.node) and not _is_overridable(flow, site.node)
            return is_used and follows and is_direct and not may_be_caught(flow, site.node)
        inner = flow_of(site.fragment)
        function = inner.function(site.node)
        if inner.functions("__call__") or objects.has_hooks(inner):
            return False
        if function is None or not inner.runs_with(function.body, site.node) or may_be_caught(inner, site.node):
            return False
    return False


def _is_overridable(flow: Flow, use: cst.CSTNode) -> bool:
    return type(use) is cst.Call and flow.class_of_self(syntax.root_of(use)) is not None


def folding_is_safe(move: Move) -> bool:
    """The factory gives the same values on any device, and the move's argument is surely a device."""
    flow = flow_of(move.site.fragment)
    is_exact = flow.callee(move.receiver.node).removeprefix("torch.") in operators.EXACT_FACTORIES
    is_exact &= not may_be_caught(flow, move.site.node)
    return is_exact and (move.device_argument is None or devices.is_device(flow, move.device_argument.node))


def can_fold(move: Move) -> bool:
    """A leaf that is made on the device gets its gradient there, where the moved copy got none."""
    factory = move.receiver.node
    if type(factory) is not cst.Call or not flow_of(move.site.fragment).callee(factory):
        return False
    return devices.takes_any_device(factory) and "requires_grad" not in syntax.keywords(factory)


def waiting_is_safe(copy: Move, flag: Site) -> bool:
    """A tensor's own `to` waits unless it is told not to."""
    is_tensor = copy.site.is_checked and tensors.tensors_in(flow_of(copy.site.fragment)).sure(copy.receiver.node)
    return bool(is_tensor) and syntax.dotted(flag.node) == "True"
