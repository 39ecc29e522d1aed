"""Which of the project's programs can get to a place in the code."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from torchdevlint import ir
from torchdevlint.analysis.project import options
from torchdevlint.linker import Project, names
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import conventions

_WORK = (ir.If, ir.For, ir.With, ir.Discard)
_PLAIN_BASES = ("torch.nn.Module", "builtins.object", "object")


def has_programs(project: Project, file: ir.File) -> bool:
    """Whether the project itself runs this file, and nobody else does."""
    return project.remembered(_has_programs, file)


def _has_programs(project: Project, file: ir.File) -> bool:
    if project.is_exported(file):
        return False
    callers = filter(None, map(project.load, project.callers(file.path)))
    return _imports_own_code(project, file) or any(map(_runs_code, callers))


def is_lone_script(project: Project, file: ir.File) -> bool:
    """It chooses its device, and runs by itself."""
    is_program = any(isinstance(each, _WORK) and each.usage.calls for each in file.body.statements)
    is_alone = not project.is_exported(file) and not project.callers(file.path)
    return is_program and is_alone and "is_available" in file.usage.called


@ir.remembered
def _runs_code(file: ir.File) -> bool:
    return any(each.node.scope.runner is file.scope for each in file.usage.calls)


def _imports_own_code(project: Project, file: ir.File) -> bool:
    is_script = any(ir.is_under_main_guard(each.node) for each in file.usage.calls)
    return is_script and any(project.modules.find(each.module, each.level, file.path) for each in file.usage.imports)


def is_unreached(project: Project, node: ir.Instruction) -> bool:
    def is_idle(place: ir.Instruction) -> bool:
        return options.is_ruled_out(project, place) and not project.is_exported(place.file)

    return not any(starts(project, node, is_idle))


def starts(project: Project, node: ir.Instruction, is_barred: Callable[[ir.Instruction], bool]) -> Iterator[ir.File]:
    """The files in which a way to it begins, or comes into sight, and passes no place that is barred."""

    def is_open(place: ir.Instruction) -> bool:
        return not is_self_check(project, place) and not is_barred(place)

    def step(place: ir.Instruction) -> Iterable[ir.Instruction]:
        return filter(is_open, project.remembered(_users, place.function) or ())

    ways = closure(filter(is_open, [node]), step)
    return (each.file for each in ways if project.remembered(_users, each.function) is None)


def is_self_check(project: Project, node: ir.Instruction) -> bool:
    """The `__main__` block of a module that is there to be imported."""
    is_module = node.file.names.isdisjoint(conventions.PROGRAM_WORDS)
    return is_module and ir.is_under_main_guard(node) and bool(project.callers(node.file.path))


def _users(project: Project, function: ir.Function | None) -> list[ir.Instruction] | None:
    """The places that name it, or its class. None where it may run without them."""
    if function is None or not has_programs(project, function.file) or function.name.startswith("test"):
        return None
    family = names.subclasses(project, function.owner) if function.owner else []
    named: list[names.Definition] = [*family] or [function]
    marks = (ir.name_of(mark) for each in (function, *named) for mark in each.decorators)
    users = [use for each in named for use in names.references(project, each) if type(use.parent) is not ir.Class]
    if set(marks) - conventions.PLAIN_DECORATORS or (
        not users and any(_may_run_unnamed(project, each) for each in named)
    ):
        return None
    bases = (base for each in family for cls in names.lineage(project, each) for base in cls.bases)
    has_hooks = any(ir.qualified(each) not in _PLAIN_BASES and not names.definitions(project, each) for each in bases)
    if not (family and users) or has_hooks or function.name == "forward" or function.name.startswith("__"):
        return users
    return names.references(project, function) or (users if _may_run_unnamed(project, function) else [])


def _may_run_unnamed(project: Project, definition: names.Definition) -> bool:
    """It has no program, a string names it, or its programs find things by a name that configuration may hold."""
    files = project.files_naming(definition.name, "getattr", "__dict__", *conventions.LOOKUPS, near=definition.file)
    programs = filter(None, map(project.load, (definition.file.path, *project.callers(definition.file.path))))
    statements = (each for file in programs for each in file.body.statements)
    if not any(isinstance(each, _WORK) and each.usage.calls for each in statements):
        return True
    strings = (string for file in files for string in file.usage.strings)
    is_named = any(string.replace(":", ".").rpartition(".")[2] == definition.name for string in strings)
    return is_named or any(_looks_up(each, bool(definition.scope.parent)) for each in files)


@ir.remembered
def _looks_up(file: ir.File, is_member: bool) -> bool:
    asked = (each.node.positional for each in file.usage.calls if each.path == "getattr")
    tables = [args[0] for args in asked if args[1:] and not ir.string_of(args[1])]
    tables += (each for each in file.attributes("__dict__") if type(each.parent) is ir.Subscript)
    owners = {ir.qualified(each).partition(".")[0] for each in tables} - {"torch", "torchvision"}
    calls = (*file.usage.called - {"eval"}, *file.usage.callees)
    return ("" in owners if is_member else any(owners)) or not conventions.LOOKUPS.isdisjoint(calls)
