"""The expressions of a file that may hold one object, or share its memory: those that follow, and those before it.

A `Holder` is an expression with the keys under which the object lies in its value. None stands for any key.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.porting.scan import Scan

Keys = tuple[int | str | None, ...]
_DEEPEST = 4


class Holder(NamedTuple):
    node: ir.Instruction
    keys: Keys = ()


class Beyond(Enum):
    """Where a trail leaves the code in view."""

    VARIABLE = auto()  # it is kept
    OTHER_CODE = auto()  # callers and importers
    STATE = auto()  # something that code elsewhere changes in place


Step = Holder | Beyond


class Trail(NamedTuple):
    holders: list[Holder]
    ends: set[Enum]

    @property
    def nodes(self) -> list[ir.Instruction]:
        """Those whose value is the object itself."""
        return [node for node, keys in self.holders if not keys]


def follow(
    scan: Scan,
    starts: Iterable[Holder],
    steps: Callable[[Scan, ir.Instruction, Keys], Iterable[Holder | Enum]],
    without: ir.Instruction | None = None,
) -> Trail:
    seen = dict.fromkeys(starts)
    trail = Trail(list(seen), set())
    for holder in trail.holders:
        if (steps, holder) not in scan.memo:
            scan.memo[steps, holder] = list(steps(scan, *holder))
        for step in () if holder.node is without else scan.memo[steps, holder]:
            if isinstance(step, Enum):
                trail.ends.add(step)
            elif step not in seen and len(step.keys) <= _DEEPEST:
                seen[step] = None
                trail.holders.append(step)
    return trail


def literal_key(node: ir.Instruction | None) -> int | str | None:
    return node.value if type(node) is ir.Const and type(node.value) in (int, str) else None


def under(keys: Keys, key: int | str | None) -> Keys | None:
    """What is left of the keys after this one. None if it leads elsewhere. A part of a tensor is a view of it."""
    return keys[1:] if not keys or None in (key, keys[0]) or key == keys[0] else None


def is_slice(item: ir.Subscript) -> bool:
    return type(item.index.items[0]) is ir.Slice


def is_own(member: ir.Attribute) -> bool:
    """`self.data` is no tensor's `data`."""
    return ir.dotted(member.value) == "self"


def unpacked(target: ir.Collection) -> Iterator[tuple[int | None, ir.Instruction]]:
    """Its parts, each with its position if that is known."""
    is_exact = ir.Spread not in map(type, target.elements)
    for at, each in enumerate(target.elements):
        yield at if is_exact else None, each.value if type(each) is ir.Spread else each


def own_functions(call: ir.Call) -> list[ir.Function]:
    """The functions of this file that the call may run."""
    if ir.callee(call):
        return []
    if type(call.func) is ir.Attribute:
        return [each for each in call.file.functions(call.func.name) if each.owner]
    found = [each.holder for each in ir.definitions(call.func)] if type(call.func) is ir.Name else []
    made = [each for each in call.file.functions("__init__") if each.owner in found] if found else []
    return [*(each for each in found if type(each) is ir.Function), *made]


@ir.remembered
def own_calls(function: ir.Function) -> list[ir.Call]:
    file, owner, name = function.file, function.owner, function.name
    named: Iterable[ir.Instruction] = file.attributes(name) if owner else file.reads_of(name)
    if owner and name == "__init__":
        named = file.reads_of(owner.name)
    return [each.parent for each in named if type(each.parent) is ir.Call and function in own_functions(each.parent)]


def is_read_again(node: ir.Instruction) -> bool:
    """Whether this read of a variable may give the same value twice: a loop or a function holds it, but not that."""
    for block in node.ancestors:
        source = getattr(block.clauses[0] if type(block) is ir.Comprehension else block, "source", None)
        if isinstance(block, ir.For | ir.While | ir.Comprehension | ir.Routine) and not (source and source.holds(node)):
            return type(node) is ir.Name and any(not block.holds(each.holder) for each in ir.definitions(node))
    return False


def readers(holder: ir.Instruction) -> list[ir.Instruction]:
    """The places that read a variable, or any attribute of this name."""
    if type(holder) is ir.Attribute:
        return [
            each for each in holder.file.attributes(holder.name) if not each.stored or type(each.parent) is ir.Update
        ]
    if type(holder) is not ir.Name:
        return []
    if holder.stored:
        is_field = type(holder.binding.scope.node) is ir.Class
        return list(holder.file.attributes(holder.name) if is_field else ir.reads(holder.name, holder.binding))
    return list(ir.other_reads(holder))


def stored_values(member: ir.Attribute) -> list[ir.Instruction | None]:
    """What this file assigns to any attribute of its name. None for a value that is not plain to see."""
    return [ir.assigned_to(each) for each in member.file.attributes(member.name) if each.stored]
