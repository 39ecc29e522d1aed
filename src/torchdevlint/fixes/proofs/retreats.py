"""Signs that a model may not be where the analysis last saw it, or does not move as torch's own do."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.flow.tree import children
from torchdevlint.semantics import layers, operators
from torchdevlint.source import syntax

_MOVES = ("to", "cuda", "_apply")
_WEIGHTS = ("weight", "data")
_SHARE_WEIGHTS = ("torch.jit.", "torch.nn.utils.", "torch.compile")
_REPLACE_WEIGHTS = ("vector_to_parameters", "to_empty", "assign")


def may_leave_device(facts: FileFacts) -> bool:
    """Some code sends a module to the CPU, or replaces a part of one. Any model may share that part."""
    flows = map(flow_of, facts.modules)
    return _replaces_weights(flow_of(facts.file), facts) or any(map(_sends_module_back, flows))


def _replaces_weights(flow: Flow, facts: FileFacts) -> bool:
    if facts.index.uses(_REPLACE_WEIGHTS) or "assign" in facts.index.keywords:
        return True
    stores = (each for name in _WEIGHTS for each in flow.attributes(name) if each in flow.stored)
    if any(flow.assigned_to(each) and _is_weight(flow, each) for each in stores):
        return True
    stripped = (flow.parents[each] for each in (*flow.attributes("Identity"), *flow.reads_of("Identity")))
    return any(type(target) is cst.Subscript for call in stripped for target in flow.targets_of(call))


def _is_weight(flow: Flow, node: cst.Attribute) -> bool:
    """Of another object than `self`. Settings have a `data` too."""
    if node.attr.value != "data":
        return flow.class_of_self(node.value) is None
    holders = [each.holder for each in flow.definitions(node.value)] if type(node.value) is cst.Name else []
    return syntax.last_name(node.value) in _WEIGHTS or any(type(each) is cst.For for each in holders)


def _sends_module_back(flow: Flow) -> bool:
    calls = (flow.parents[each] for name in ("cpu", "to", "type") for each in flow.attributes(name))
    return any(type(call) is cst.Call and _goes_to_cpu(flow, call) and _is_of_module(flow, call) for call in calls)


def _goes_to_cpu(flow: Flow, call: cst.Call) -> bool:
    if syntax.method_of(call) == "type":
        return any(flow.qualified(each.value).removeprefix("torch.") in operators.LEGACY_TYPES for each in call.args)
    return syntax.method_of(call) == "cpu" or any(_names_cpu(flow, each.value) for each in call.args)


def _names_cpu(flow: Flow, node: cst.CSTNode) -> bool:
    held = flow.values(node) if type(node) is cst.Name else [node]
    named = (each.args[0].value if type(each) is cst.Call and each.args else each for each in held)
    return bool(held) and all(getattr(each, "raw_value", "") == "cpu" for each in named)


def _is_of_module(flow: Flow, move: cst.Call) -> bool:
    """Only a module's move is worth anything when its result is dropped."""
    receiver, parent = syntax.receiver_of(move), flow.parents[move]
    stores = (each for each in flow.targets_of(move) if type(each) is cst.Attribute and each.attr.value == "data")
    if any(_is_weight(flow, each) for each in stores):
        return True
    if isinstance(parent, cst.Expr | cst.Lambda) or flow.callee(receiver).startswith(_SHARE_WEIGHTS):
        return True
    uses = (*flow.uses(move), *flow.same_values(receiver))
    signs = {*layers.MODULE_SIGNS, "save"}
    return any(type(flow.parents[use]) is cst.Call or flow.attribute_on(use) in signs for use in uses)


def _classes_whose_move_gives_nothing(facts: FileFacts) -> set[str]:
    own = ((flow, each) for flow in map(flow_of, facts.modules) for name in _MOVES for each in flow.functions(name))
    owners = (flow.owner(each) for flow, each in own if type([*children(each.body)][-1][1]) is not cst.Return)
    return {owner.name.value for owner in owners if owner}


def has_move_without_result(facts: FileFacts, built: Site, *, is_presumed: bool) -> bool:
    """A class's own `to` or `cuda` may give None. Where it is more than called, any model may be of that class."""
    classes = facts.derive(_classes_whose_move_gives_nothing)
    is_only_called = all(
        type(flow.parents[read]) is cst.Call
        for flow in map(flow_of, facts.modules)
        for name in classes
        for read in (*flow.reads_of(name), *flow.attributes(name))
    )
    return bool(classes) and (is_presumed or built.name in classes or not is_only_called)
