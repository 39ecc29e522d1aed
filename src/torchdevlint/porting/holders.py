"""The expressions of a file that may hold one object, or share its memory: those that follow, and those before it.

A `Holder` is an expression with the keys under which the object lies in its value. None stands for any key.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.fixes.proofs import graph_uses, lookups
from torchdevlint.fixes.proofs.failures import calls_of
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
Steps = Callable[[Scan, ir.Instruction, Keys], Iterable[Holder | Enum]]


class Trail(NamedTuple):
    holders: list[Holder]
    ends: set[Enum]

    @property
    def nodes(self) -> list[ir.Instruction]:
        """Those whose value is the object itself."""
        return [node for node, keys in self.holders if not keys]


def follow(scan: Scan, starts: Iterable[Holder], steps: Steps, without: ir.Instruction | None = None) -> Trail:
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


def unpacked(target: ir.Collection) -> list[tuple[int | None, ir.Instruction]]:
    """Its parts, each with its position if that is known."""
    parts = lookups.members(target)
    return [(at if parts == target.elements else None, each) for at, each in enumerate(parts)]


def own_functions(call: ir.Call) -> list[ir.Function]:
    """The functions of this file that the call may run."""
    if ir.callee(call):
        return []
    if type(call.func) is ir.Attribute:
        return [each for each in call.file.functions(call.func.name) if each.owner]
    found = lookups.holders(call.func)
    made = [each for each in call.file.functions("__init__") if each.owner in found] if found else []
    return [*(each for each in found if type(each) is ir.Function), *made]


@ir.remembered
def own_calls(function: ir.Function) -> list[ir.Call]:
    calls = calls_of(function)
    if function.owner and function.name == "__init__":
        calls = [each.parent for each in function.file.reads_of(function.owner.name) if type(each.parent) is ir.Call]
    return [call for call in calls if function in own_functions(call)]


def is_read_again(node: ir.Instruction) -> bool:
    """Whether this read of a variable may give the same value twice: a loop or a function holds it, but not that."""
    for block in node.ancestors:
        source = getattr(block.clauses[0] if type(block) is ir.Comprehension else block, "source", None)
        if isinstance(block, ir.For | ir.While | ir.Comprehension | ir.Routine) and not (source and source.holds(node)):
            return not all(map(block.holds, lookups.holders(node)))
    return False


def readers(holder: ir.Instruction) -> Sequence[ir.Instruction]:
    """The places that read a variable, or any attribute of this name."""
    match holder:
        case ir.Attribute(_, name):
            return [each for each in holder.file.attributes(name) if not each.stored or type(each.parent) is ir.Update]
        case ir.Name(name, stored=True) if type(holder.binding.scope.node) is ir.Class:
            return holder.file.attributes(name)
    return graph_uses.readers(holder) if type(holder) is ir.Name else []


def variable_reads(targets: Iterable[ir.Instruction]) -> list[ir.Name]:
    return [read for each in targets if type(each) is ir.Name for read in ir.reads(each.name, each.binding)]


def stored_values(member: ir.Attribute) -> list[ir.Instruction | None]:
    """What this file assigns to any attribute of its name. None for a value that is not plain to see."""
    return [ir.assigned_to(each) for each in lookups.stores(member.file, member.name)]
