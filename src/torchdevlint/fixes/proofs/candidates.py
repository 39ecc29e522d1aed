"""All that a called expression may be. The analysis may have followed only one of them."""

from collections.abc import Callable
from functools import cache

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, reflection
from torchdevlint.linker import Project, names, values
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import guarantees, layers

_WRAPPERS = frozenset({*layers.WRAPPER_ATTRIBUTES, "torch.compile"})


def of(
    project: Project, start: ir.Instruction, until: Callable[[ir.Instruction], bool] | None = None
) -> list[ir.Instruction]:
    """The expressions that make it, behind any moves and wrappers. The trail also ends where `until` holds."""

    @cache
    def sources(node: ir.Instruction) -> list[ir.Instruction]:
        if (until and until(node)) or classes_of(project, node):
            return []
        if type(node) is ir.Call and ir.callee(node) in _WRAPPERS:
            return node.positional[:1]
        gives_itself = ir.method_of(node) in layers.MODULE_RETURNS_SELF | guarantees.MOVES
        return [ir.receiver_of(node)] if gives_itself else values.sources(project, node)

    ends = (each for each in closure([start], sources) if not sources(each) or _may_be_other(project, each))
    return [each for each in ends if not ir.is_const(each, None)]


def _may_be_other(project: Project, node: ir.Instruction) -> bool:
    """Reflection, or a call with `**options`, may give it a value that no code shows."""
    function = given.parent if (given := ir.parameter(node)) and given.default else None
    calls = names.calls_of(project, function) if type(function) is ir.Function else ()
    return any(each.star for call in calls for each in call.args) or reflection.may_set(project, node)


def classes_of(project: Project, made: ir.Instruction) -> list[ir.Class]:
    found = names.definitions(project, made.func) if type(made) is ir.Call else []
    return [each for each in found if type(each) is ir.Class]


def are_several(project: Project, call: ir.Call) -> bool:
    """It may run one of several functions. Those of torch all want their operands on one device."""
    name, receiver = ir.name_of(call), ir.receiver_of(call)
    if ir.method_of(call) and not ir.qualified(call.func) and not ir.class_of_self(receiver):
        if sum(each.owner is not None for each in project.functions(name, call.file)) < 2:
            return False
        found = [classes_of(project, each) for each in of(project, receiver)]
        return not all(found) or len({(*names.methods(project, cls, name),) for each in found for cls in each}) > 1
    kinds = set[object]()
    for made in of(project, call.func):
        named = made.func if type(made) is ir.Call else made
        defined, library = names.definitions(project, named), ir.qualified(named)
        is_entry = not (defined or library or isinstance(made, ir.Name | ir.Attribute | ir.Lambda))
        if is_entry or library == "builtins.getattr" or _has_several_meanings(named):
            return True
        kinds.update(defined or ["torch" if library.startswith("torch.") else library or made])
    return len(kinds) > 1


def _has_several_meanings(name: ir.Instruction) -> bool:
    """It is imported or defined twice, or goes through a list other than a module's own layers."""
    holders = lookups.holders(name)
    loops = (each.source for each in holders if isinstance(each, ir.For | ir.Clause))
    return len(holders) > 1 or any("self" not in each.usage.variables for each in loops)


def is_of_another_library(project: Project, callee: ir.Instruction) -> bool:
    made = (each.func if type(each) is ir.Call else each for each in of(project, callee))
    foreign = (ir.qualified(each) for each in made if not names.definitions(project, each))
    return any(name and not name.startswith("torch.") for name in foreign)
