"""Reaching definitions, and the uses of a value. What is said here holds for every caller and every path."""

import builtins
from bisect import bisect_left
from collections.abc import Iterator

from torchdevlint.ir import instructions as ir
from torchdevlint.ir import patterns
from torchdevlint.ir.binding import Binding, Scope
from torchdevlint.ir.files import File, remembered
from torchdevlint.semantics import layers

_BUILTINS = frozenset(dir(builtins))


@remembered
def definitions(name: ir.Name) -> frozenset[Binding]:
    return definitions_at(name.name, name)


def definitions_at(name: str, place: ir.Instruction) -> frozenset[Binding]:
    """The bindings that can give the name its value at this place. Empty if there is none, or if that is hidden."""
    scope = place.scope.holder_of(name)
    bindings = scope.bindings.get(name, [])
    if type(scope.node) is ir.Class:
        return frozenset()
    if scope.runner is not place.scope.runner:
        return frozenset(bindings)
    first = split = bisect_left(bindings, place.order, key=lambda binding: binding.since)
    while first and not (first < split and dominates(bindings[first], place)):
        first -= 1
    found = [*_unordered(place.file, scope, name), *bindings[first:split]]
    # A later binding comes back through a loop, unless each pass binds the name anew before this place.
    renewed = bindings[first].since if first < split and dominates(bindings[first], place) else -1
    for loop in place.ancestors:
        if isinstance(loop, ir.For | ir.While) and loop.scope is scope and not loop.order <= renewed <= loop.done:
            found += bindings[split : bisect_left(bindings, loop.done, key=lambda each: each.since)]
    return frozenset(found)


@remembered
def _unordered(file: File, scope: Scope, name: str) -> list[Binding]:
    return [binding for binding in scope.bindings.get(name, ()) if binding.region is None]


def dominates(binding: Binding, place: ir.Instruction) -> bool:
    return binding.region is not None and binding.since < place.order and binding.region.holds(place)


def is_bound(name: str, place: ir.Instruction) -> bool:
    """Whether the name surely has a value here. A function is taken to run after the code around it."""
    found = definitions_at(name, place)
    if any(type(binding.holder) is ir.Delete for binding in found):
        return False
    if any(each.scope.runner is not place.scope.runner or dominates(each, place) for each in found):
        return True
    choices = (outer for each in found for outer in each.holder.ancestors if type(outer) is ir.If)
    before = (each for each in choices if each.done < place.order and each.parent.holds(place))
    return any(_binds_on_every_branch(each, {each.region for each in found}) for each in before)


def _binds_on_every_branch(branch: ir.If | ir.Block | None, regions: set[ir.Instruction | None]) -> bool:
    if type(branch) is ir.If:
        return branch.body in regions and _binds_on_every_branch(branch.orelse, regions)
    return branch is not None and branch in regions


def is_unchanged(name: ir.Name, place: ir.Instruction) -> bool:
    """Whether the name has, at another place of its function, the value that it has where it stands."""
    found = definitions(name)
    if not found or found != definitions_at(name.name, place):
        return False
    first, last = sorted((name.order, place.order))
    return all(binding.region and not first < binding.since < last for binding in found)


def values(name: ir.Name) -> list[ir.Instruction]:
    """The expressions of which the name holds one. Empty if it may hold anything else."""
    found = [binding.value for binding in sorted(definitions(name), key=lambda binding: binding.since)]
    return [] if None in found or may_be_replaced(name) else list(filter(None, found))


def may_be_replaced(name: ir.Name) -> bool:
    """Whether an `import *` may have given a global its value."""
    file = name.file
    found = [binding for binding in definitions(name) if binding.scope is file.scope] if file.stars else []
    if found and not any(binding.region is file.body or dominates(binding, name) for binding in found):
        return True
    return any(binding.since < star.since for binding in found for star in file.stars)


def reads(name: str, binding: Binding) -> list[ir.Name]:
    """The places in its file that may read what the binding stored."""
    return _readers(binding.scope.node, name).get(binding, [])


@remembered
def _readers(region: ir.Instruction, name: str) -> dict[Binding, list[ir.Name]]:
    found, readers = region.file.reads_of(name), dict[Binding, list[ir.Name]]()
    start, end = (bisect_left(found, tick, key=lambda read: read.order) for tick in (region.order, region.done))
    for read in found[start:end]:
        for each in definitions(read):
            readers.setdefault(each, []).append(read)
    return readers


def other_reads(name: ir.Name) -> list[ir.Name]:
    """The places that may read the same value, this one included."""
    return _reads_of_any(name.file, name.name, definitions(name))


@remembered
def _reads_of_any(file: File, name: str, bindings: frozenset[Binding]) -> list[ir.Name]:
    return sorted({read for binding in bindings for read in reads(name, binding)}, key=lambda read: read.order)


def same_values(node: ir.Instruction) -> list[ir.Instruction]:
    """The places that read the same variable, item or attribute, this one included."""
    if type(node) is ir.Name:
        return list(other_reads(node))
    if type(node) is ir.Attribute and (cls := class_of_self(node.value)):
        return [
            each for each in node.file.attributes(node.name) if class_of_self(each.value) is cls and not each.stored
        ]
    if not isinstance(node, ir.Attribute | ir.Subscript):
        return [node]
    wholes = (each.parent for each in same_values(node.value))
    return [each for each in wholes if type(each) is type(node) and _selector(each) == _selector(node)]


def _selector(node: ir.Instruction) -> object:
    key = node.key if type(node) is ir.Subscript else None
    return patterns.last_name(node) or (patterns.shape_of(key) if key else "")


def uses(node: ir.Instruction, *, importable: bool = False) -> Iterator[ir.Instruction]:
    """Where the expression's value is used, past any variables that hold it.

    If the file is `importable`, an assignment to a global that importers can read is such a use.
    """
    waiting, seen = [node], {node}
    while waiting:
        current = waiting.pop()
        targets = patterns.targets_of(current)
        names = [target for target in targets if type(target) is ir.Name]
        if not names or len(names) < len(targets) or any(_is_exposed(name, importable) for name in names):
            yield current
        for name in names:
            fresh = [read for read in reads(name.name, name.binding) if read not in seen]
            seen.update(fresh)
            waiting += fresh


def _is_exposed(target: ir.Name, importable: bool) -> bool:
    scope = target.binding.scope
    if scope.parent is None:
        return importable and not patterns.is_under_main_guard(target)
    return type(scope.node) is ir.Class or any(map(target.file.reads_of, ("locals", "vars", "eval", "exec")))


def qualified(node: ir.Instruction | None) -> str:
    """The dotted name of an imported or built-in thing, such as `torch.nn.Linear`. Empty for anything else."""
    if type(node) is ir.Attribute:
        base = qualified(node.value)
        return layers.canonical(f"{base}.{node.name}") if base else ""
    if type(node) is not ir.Name:
        return ""
    meanings = {binding.imported.meaning if binding.imported else "" for binding in definitions(node)}
    if not meanings:
        return f"builtins.{node.name}" if node.name in _BUILTINS else ""
    return layers.canonical(meanings.pop()) if len(meanings) == 1 else ""


def callee(node: ir.Instruction | None) -> str:
    if type(node) is not ir.Call or (type(node.func) is ir.Name and may_be_replaced(node.func)):
        return ""
    return qualified(node.func)


def parameter(node: ir.Instruction | None) -> ir.Parameter | None:
    """The parameter that a name surely still holds."""
    holders = [binding.holder for binding in definitions(node)] if type(node) is ir.Name else []
    return holders[0] if len(holders) == 1 and type(holders[0]) is ir.Parameter else None


def class_of_self(node: ir.Instruction) -> ir.Class | None:
    """For a method's first parameter, the method's class."""
    given = parameter(node)
    function = given.parent if given else None
    if type(function) is not ir.Function or function.parameters[:1] != [given]:
        return None
    return None if any(patterns.name_of(each).endswith("method") for each in function.decorators) else function.owner
