"""What a port asks of the whole project, as it was before the port. Everything goes by its last name."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups
from torchdevlint.linker import Project
from torchdevlint.porting import chooser, habits
from torchdevlint.porting.habits import plain_name

_T = TypeVar("_T")
_I = TypeVar("_I", bound=ir.Instruction)
_OF_CUDA = ("cuda", "to", "device", chooser.BEST_DEVICE, chooser.HAS_ACCELERATOR)


class Program:
    """The helpers that an earlier port added are no part of it. `unlisted` is a file that the project lacks."""

    def __init__(self, project: Project, unlisted: ir.File | None = None) -> None:
        self._project, self._unlisted = project, [unlisted] if unlisted else []
        self._answers: dict[object, Any] = {}
        self.needs_cuda = self.has(habits.needs_cuda, *_OF_CUDA)
        self.has_fallback = self.has(habits.is_fallback, *_OF_CUDA)
        self.runs_only_on_cuda = self.needs_cuda and not self.has_fallback
        self.names_several_gpus = len(self.finds(habits.gpu_indices, *_OF_CUDA)) > 1
        self.gpu_flags = self.finds(habits.gpu_flags, *_OF_CUDA)
        self.type_aliases = self.finds(habits.type_aliases, "cuda")
        self.uploaders = self.finds(habits.uploaders, "cuda", "to")
        self.cuda_aliases = {each.name for each in self._imports("cuda") if each.meaning == "torch.cuda"}

    def _files(self, *words: str) -> Iterator[ir.File]:
        project = self._project
        yield from self._unlisted
        yield from project.files_naming(*words) if words else filter(None, map(project.load, project.graph.paths))

    def _once(self, question: object, answer: Callable[[], _T]) -> _T:
        if question not in self._answers:
            self._answers[question] = answer()
        return cast(_T, self._answers[question])

    def _code(self, *words: str) -> Iterator[ir.Instruction]:
        for file in self._files(*words):
            for top in file.body.statements:
                yield from () if top in chooser.helpers_in(file) else top.descendants

    def _imports(self, word: str) -> Iterator[ir.Imported]:
        return (each for file in self._files(word) for each in file.usage.imports)

    def has(self, test: Callable[[ir.Instruction], object], *words: str) -> bool:
        """Whether any instruction passes. Only the files with one of the words are read, or all if none is given."""
        return self._once((test, words), lambda: any(map(test, self._code(*words))))

    def finds(self, ask: Callable[[ir.Instruction], Iterable[_T]], *words: str) -> frozenset[_T]:
        return self._once((ask, words), lambda: frozenset(each for node in self._code(*words) for each in ask(node)))

    def named(self, look_up: Callable[[ir.File, str], list[_I]], name: str) -> list[_I]:
        """What `ir.File.functions` or one of its kin gives for all files."""
        found = (each for file in self._files(name) for each in look_up(file, name))
        own = (each for each in found if not any(helper.holds(each) for helper in chooser.helpers_in(each.file)))
        return self._once((look_up, name), lambda: list(own)) if name else []

    # What it defines

    def functions(self, name: str) -> list[ir.Function]:
        return self.named(ir.File.functions, name)

    def has_function(self, name: str) -> bool:
        """At the top level of a file."""
        return any(each.parent is each.file.body for each in self.functions(name))

    def defines(self, name: str) -> bool:
        return self.has_function(name) or bool(self.named(ir.File.classes, name))

    def is_module_class(self, name: str) -> bool:
        classes = self.named(ir.File.classes, name)
        return any("forward" in _members(each) or "Module" in map(plain_name, each.bases) for each in classes)

    def classes_with(self, member: str) -> set[str]:
        return {each.name for each in self.named(_classes_with, member)}

    def has_keyword(self, name: str) -> bool:
        return self._once(name, lambda: any(name in file.usage.keywords for file in self._files(name)))

    @cached_property
    def module_names(self) -> set[str]:
        """Its files and folders, as imports would name them."""
        return {name for path in map(Path, self._project.graph.paths) for name in (path.stem, *path.parts[-3:-1])}

    @cached_property
    def scripted(self) -> set[str]:
        """The functions that TorchScript may compile. What is given to it and is no function is a module."""
        found = list(self.finds(habits.scripted, *habits.SCRIPTING, "ScriptModule"))
        found += [] if all(map(self.functions, found)) else ["forward"]
        for name in found:
            callees = (call.func for call in lookups.calls_in(*self.functions(name)))
            own = {plain_name(each) for each in callees if type(getattr(each, "value", each)) is ir.Name}
            found += own.difference(found)
        return set(found) - {""}

    @cached_property
    def imports_torch(self) -> bool:
        return any("torch" in (each.module.partition(".")[0], each.member) for each in self._imports("torch"))


@lru_cache(maxsize=16)
def program_of(project: Project, *more_paths: str) -> Program:
    """It has its own view of the files, which neither a round of edits nor the end of a check replaces."""
    return Program(Project(lambda: [*project.graph.paths, *more_paths], disk=project.disk))


def _classes_with(file: ir.File, member: str) -> list[ir.Class]:
    return [each for each in file.all(ir.Class) if member in _members(each)]


@ir.remembered
def _members(cls: ir.Class) -> set[str]:
    """A constant called `cuda` is a flag, and no method."""
    found = {each.name for each in cls.body.statements if type(each) is ir.Function}
    for each in cls.body.statements:
        if type(each) is ir.Assign:
            names = set(map(plain_name, each.targets))
            found |= names if isinstance(each.value, ir.Name | ir.Lambda | ir.Attribute) else names - {"cuda"}
    return found
