"""The expressions of a file that may hold one object, or share its memory: those that follow, and those before it.

A `Holder` is an expression with the keys under which the object lies in its value. None stands for any key.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

import libcst as cst

from torchdevlint.flow import Flow, once_per_file
from torchdevlint.source import syntax

Keys = tuple[int | str | None, ...]
_DEEPEST = 4
_REPEATED = (cst.For, cst.While, cst.BaseComp, cst.FunctionDef, cst.Lambda)


class Holder(NamedTuple):
    node: cst.CSTNode
    keys: Keys = ()


class Beyond(Enum):
    """Where a trail leaves the code in view."""

    VARIABLE = auto()  # it is kept
    OTHER_CODE = auto()  # callers and importers
    STATE = auto()  # something that code elsewhere changes in place


Step = Holder | Beyond


class Trail(NamedTuple):
    holders: list[Holder]
    ends: set[Beyond]

    @property
    def nodes(self) -> list[cst.CSTNode]:
        """Those whose value is the object itself."""
        return [node for node, keys in self.holders if not keys]


def follow(starts: Iterable[Holder], steps: Callable[[Holder], Iterable[Step]]) -> Trail:
    seen = dict.fromkeys(starts)
    trail = Trail(list(seen), set())
    for holder in trail.holders:
        for step in steps(holder):
            if isinstance(step, Beyond):
                trail.ends.add(step)
            elif step not in seen and len(step.keys) <= _DEEPEST:
                seen[step] = None
                trail.holders.append(step)
    return trail


def key_in(item: cst.Subscript) -> int | str | None:
    return literal_key(syntax.key_of(item))


def literal_key(node: cst.CSTNode | None) -> int | str | None:
    value = node.evaluated_value if isinstance(node, cst.Integer | cst.SimpleString) else None
    return None if isinstance(value, bytes) else value


def under(keys: Keys, key: int | str | None) -> Keys | None:
    """What is left of the keys after this one. None if it leads elsewhere. A part of a tensor is a view of it."""
    return keys[1:] if not keys or None in (key, keys[0]) or key == keys[0] else None


def is_slice(item: cst.Subscript) -> bool:
    return type(item.slice[0].slice) is cst.Slice


def own_functions(flow: Flow, call: cst.Call) -> list[cst.FunctionDef]:
    """The functions of this file that the call may run."""
    if flow.callee(call):
        return []
    if type(call.func) is cst.Attribute:
        return [each for each in flow.functions(call.func.attr.value) if flow.owner(each)]
    found = [each.holder for each in flow.definitions(call.func)] if type(call.func) is cst.Name else []
    made = [each for each in flow.functions("__init__") if flow.owner(each) in found] if found else []
    return [*(each for each in found if type(each) is cst.FunctionDef), *made]


@once_per_file
def own_calls(flow: Flow, function: cst.FunctionDef) -> list[cst.Call]:
    owner, name = flow.owner(function), function.name.value
    named: Iterable[cst.CSTNode] = flow.attributes(name) if owner else flow.reads_of(name)
    if owner and name == "__init__":
        named = flow.reads_of(owner.name.value)
    calls = [call for each in list(named) if type(call := flow.parents[each]) is cst.Call]
    return [call for call in calls if function in own_functions(flow, call)]


def is_read_again(flow: Flow, node: cst.CSTNode) -> bool:
    """Whether this read of a variable may give the same value twice: a loop or a function holds it, but not that."""
    bindings = flow.definitions(node) if type(node) is cst.Name else ()
    blocks = (each for each in flow.ancestors(node) if isinstance(each, _REPEATED))
    position = flow.start(node)
    return any(
        not flow.holds(block, flow.start(binding.holder))
        for block in blocks
        if not ((items := getattr(getattr(block, "for_in", block), "iter", None)) and flow.holds(items, position))
        for binding in bindings
    )


def readers(flow: Flow, holder: cst.CSTNode) -> list[cst.CSTNode]:
    """The places that read a variable, or any attribute of this name."""
    if type(holder) is cst.Attribute:
        found = flow.attributes(holder.attr.value)
        return [each for each in found if each not in flow.stored or type(flow.parents[each]) is cst.AugAssign]
    if type(holder) is not cst.Name:
        return []
    if binding := flow.bindings.get(holder):
        is_field = type(binding.scope.node) is cst.ClassDef
        return list(flow.attributes(holder.value) if is_field else flow.reads(holder.value, binding))
    return list(flow.other_reads(holder))
