"""A project at one time: its files, lowered when they are first needed, and the questions that span them."""

from __future__ import annotations

import gc
import os
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, tee
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, cast

from torchdevlint import ir
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.linker.closure import closure
from torchdevlint.linker.disk import Disk
from torchdevlint.linker.graph import ImportGraph, Listing
from torchdevlint.linker.installed import MOST_STARS, Installed
from torchdevlint.linker.modules import Location, Modules
from torchdevlint.linker.scanning import scan
from torchdevlint.semantics import libraries
from torchdevlint.semantics.declared import Declared
from torchdevlint.source.cache import Cache, digest
from torchdevlint.source.notebook import Notebook, code_cells, is_notebook
from torchdevlint.source.notebook_script import as_script
from torchdevlint.source.parsing import on_deep_stack

_T = TypeVar("_T")
Reliance = Mapping[tuple[str, ...], str]
# Lowered files outlive a project, since an editor makes a new one for each change.
_LOWERED: OrderedDict[str, ir.File] = OrderedDict()
_SUMMARIES: dict[object, tuple[object, Summaries]] = {}
_KEPT_CHARACTERS = 12_000_000  # each takes about 60 bytes
# Code that calls one of these may run any file.
DYNAMIC_IMPORTS = ("import_module", "__import__", "spec_from_file_location", "SourceFileLoader", "instantiate")
MOST_CALLERS = 12
_MOST_FILES_OF_NAME = 100
_MOST_SEARCHED_FILES = 25  # for one name, in a program that is too large to keep lowered


class Summaries(NamedTuple):
    """Of one file's definitions."""

    known: dict[Any, Any]
    relied_on: dict[tuple[str, ...], str]


class Project:
    reads_yaml = True

    def __init__(
        self,
        listing: Listing = tuple,
        source_roots: Sequence[Path] = (),
        cache: Cache | None = None,
        disk: Disk | None = None,
        around: Listing = tuple,
        library_folders: Listing = tuple,
    ) -> None:
        self._listing, self._source_roots, self.cache, self._around = listing, source_roots, cache, around
        self.disk = disk or Disk()
        self.modules = Modules(self.disk, source_roots, library_folders)
        self.graph = ImportGraph(self.modules, listing, cache, around)
        self._installed = Installed(self.modules, self.graph.scan)
        self.valid: dict[object, Any] = {}  # results that are known to hold for these files
        self.scratch: dict[object, Any] = {}  # what others keep for as long as the instructions stay the same objects
        self._summaries: dict[tuple[str, str], Summaries] = {}
        self._stored: dict[tuple[str, str], tuple[Summaries, int]] = {}  # with how many of them the cache has
        self._files: dict[str, ir.File] = {}
        self._answers: dict[tuple[str, ...], tuple[list[str], str]] = {}  # each with its digest
        self._remembered: dict[object, tuple[Any, Reliance]] = {}

    def with_text(self, path: str, text: str) -> Project:
        """The same, but for one file."""
        if self.disk.peek(path) == text:
            return self
        changed = self._like(self.disk.with_text(path, text), self.modules.library_folders)
        if path in self.graph.members and scan(path, text)[:2] == self.graph.scan(path)[:2]:
            changed.graph = self.graph
        return changed

    @cached_property
    def without_libraries(self) -> Project:
        """The same, where only the tables speak for them."""
        plain = self._like(self.disk, tuple)
        plain.graph = self.graph
        return plain

    @cached_property
    def without_yaml(self) -> Project:
        """The same, where no setting has a default from a file."""
        plain = self._like(self.disk, self.modules.library_folders)
        plain.graph, plain.reads_yaml = self.graph, False
        return plain

    def _like(self, disk: Disk, library_folders: Listing) -> Project:
        like = Project(self._listing, self._source_roots, self.cache, disk, self._around, library_folders)
        like.reads_yaml = self.reads_yaml
        return like

    def load(self, path: str) -> ir.File | None:
        """A notebook is one script of its cells."""
        text = self.disk.text(path)
        if path in self._files:
            return self.file(path, self._files[path].text)  # it counts as recently used
        if text is None:
            return None
        if is_notebook(path):
            with suppress(UnreadableSourceError):
                return self.file(path, Notebook(text, code_cells(text), syntax_error).text)
            return None
        script = as_script(text, display=False)
        return self.file(path, script.text if script else text)

    def file(self, path: str, python: str) -> ir.File:
        """From now on, this code stands for the path."""
        file = self._files.get(path) or _LOWERED.get(path)
        if file is None or file.text != python:
            file = ir.read(path, python, None if path in self.disk.unsaved else self.cache)
        _LOWERED[path] = self._files[path] = file
        _LOWERED.move_to_end(path)
        return file

    def make_room(self) -> None:
        """Between two files of a run."""
        held = sum(len(file.text) for file in _LOWERED.values())
        if held > _KEPT_CHARACTERS:
            while held > _KEPT_CHARACTERS // 2:
                held -= len(_LOWERED.popitem(last=False)[1].text)
            for kept in (self._files, self._remembered, self.scratch):
                kept.clear()
            vars(self).pop("without_libraries", None)
            vars(self).pop("without_yaml", None)
            gc.collect()  # instructions refer to each other

    def summaries_of(self, file: ir.File, declared: Declared) -> Summaries:
        """They are kept for the next version of the project, and those of a library between runs."""
        if (file.path, file.text) not in self._summaries:
            slot = f"summaries {file.path}", ascii(declared) + file.text
            kind = file.path, self.reads_yaml, self.modules.library_folders is tuple, *self._source_roots
            cache = self.cache if self.modules.installed_in(file.path) else None
            key, stored = _SUMMARIES.get(kind, (None, None))
            stored = (cache and cache.load(*slot)) or (stored if key == (file.text, declared) else None)
            found = Summaries(*map(dict, stored)) if stored and self.is_as_in(stored[1]) else Summaries({}, {})
            if cache:
                self._stored[slot] = found, len(found.known)
            self._summaries[file.path, file.text] = found
            _SUMMARIES[kind] = (file.text, declared), found
        return self._summaries[file.path, file.text]

    def store_summaries(self) -> None:
        for slot, (summaries, count) in self._stored.items():
            if self.cache and len(summaries.known) > count:
                self.cache.store(*slot, tuple(summaries))
                self._stored[slot] = summaries, len(summaries.known)

    def installed(self, dotted: str) -> list[str]:
        """The library file that defines a name, then the name there. Another environment gives another answer."""
        has_environment = self.modules.library_folders is not tuple  # else its answer would replace the true one
        return self._ask("installed", dotted) if has_environment and libraries.may_be_read(dotted) else []

    # Who uses what

    def files_naming(self, *words: str, near: ir.File | None = None, surely: bool = False) -> list[ir.File]:
        """The files whose code has one of these names.

        With `near`, only those that may run in one program with it. `surely` leaves out imports by a computed name.
        """
        return [file for file in self._with_words(words, near, surely) if not file.names.isdisjoint(words)]

    def each_naming(self, *words: str, near: ir.File) -> Iterator[ir.File]:
        """For a search that ends at its first hit: all of them, each lowered only when it is reached."""
        files = self._lowered(self._ask("naming", near.path, *words), near)
        return (file for file in files if not file.names.isdisjoint(words))

    def _with_words(self, words: Sequence[str], near: ir.File | None, surely: bool = False) -> Iterator[ir.File]:
        paths = self._ask("surely naming" if surely else "naming", near.path if near else "", *words)
        if near and len(paths) > _MOST_SEARCHED_FILES and self._ask("too large", near.path):
            paths = [each for each in paths if os.path.dirname(each) == os.path.dirname(near.path)]
        return self._lowered(paths, near)

    def has_reached(self, limit: Literal["too large", "common"], relied_on: Reliance) -> bool:
        return any(question[0] == limit and self._ask(*question) for question in list(relied_on))

    def _lowered(self, paths: Sequence[str], near: ir.File | None) -> Iterator[ir.File]:
        yield from filter(None, [near])
        yield from (file for file in map(self.load, paths) if file and file is not near)

    def attributes(self, name: str, near: ir.File) -> list[ir.Attribute]:
        return [each for file in self._with_words([f".{name}"], near) for each in file.attributes(name)]

    def functions(self, name: str, near: ir.File) -> list[ir.Function]:
        return [each for file in self._with_words([f"def {name}"], near) for each in file.functions(name)]

    def is_common(self, name: str) -> bool:
        """So many files use it that the name alone tells nothing, and lowering them all would take minutes."""
        return bool(self._ask("common", name))

    def is_exported(self, file: ir.File) -> bool:
        """Whether code outside the project may use it: it is in a package that others install."""
        folder = Path(file.path).parent
        is_in_package = self.modules.package(str(folder)).path or "src" in folder.parts[-2:]
        return bool(is_in_package) and any(self.modules.is_packaged(str(each)) for each in folder.parents)

    def unlinked_users(self, file: ir.File, *words: str) -> list[str]:
        """The files that may use it unseen, as an excluded one does. With words, those that have one of them."""
        return self._ask("unlinked users", file.path, *words)

    def unsearched(self, relied_on: Reliance) -> list[str]:
        """If a result relied on `unlinked_users`, the folders in which a bound may have hidden some."""
        has_asked = any(question[0] == "unlinked users" for question in relied_on)
        return [each for each in self._around() if each.endswith(os.sep)] if has_asked else []

    def callers(self, path: str) -> list[str]:
        """The files nearest to this one among those that take something from it, or from such a file."""
        return self._ask("callers", path) if self.graph.may_hold_tensors(path) else []

    def providers(self, path: str, *words: str) -> list[str]:
        """The files that define what this one imports, and have one of these names."""
        return self._ask("providers", path, *words)

    def star_may_bind(self, file: ir.File, module: Location, name: str) -> bool:
        """A library's index stars hundreds of modules, which are not all lowered for one name."""
        return len(file.stars) <= MOST_STARS or not module.path or module.path in self._ask("stars", file.path, name)

    def _ask(self, *question: str) -> list[str]:
        if question not in self._answers:
            with self.disk.recording(passes_on=False):
                answer = list(self._answer(*question))
            self._answers[question] = answer, digest(os.fsencode("\0".join(answer)))
        answer, self.disk.relied_on[question] = self._answers[question]
        return answer

    def _answer(self, kind: str, path: str, *words: str) -> Iterable[str]:
        graph = self.graph
        if kind == "installed":
            found = self._installed.definition(path)
            return () if not found or any(graph.named_like(path.split(".")[:1])) else found
        if kind == "callers":
            nearest, further = tee(islice(closure([path], lambda each: graph.takers.get(each, ())), 1, None))
            # The programs that choose the device may lie beyond many nearer files.
            placing = islice((each for each in further if "cuda" in graph.scan(each).words), MOST_CALLERS // 3)
            return sorted(islice(dict.fromkeys([*placing, *islice(nearest, MOST_CALLERS)]), MOST_CALLERS))
        if kind == "common":
            return [path] if len(self._ask("naming", "", path)) > _MOST_FILES_OF_NAME else []
        if kind == "stars":
            return graph.stars_with(path, *words)
        if kind == "providers":
            return (each for each in dict.fromkeys(graph.takes_from(path)) if graph.scan(each).words & {*words})
        if kind == "unlinked users":
            return (each for each in graph.unlinked_users(path) if not words or graph.scan(each).words & {*words})
        if not path:  # this only spares lowering the others
            scans = {each: scan(each, text) for each, text in self.disk.unsaved.items()}
            return (each for each in graph.paths if not (scans.get(each) or graph.scan(each)).words.isdisjoint(words))
        dynamic = () if kind == "surely naming" else self._ask("naming", "", *DYNAMIC_IMPORTS)
        programs = graph.programs_with(path, tuple(dynamic))
        if kind == "too large":
            return [path] if programs.characters > _KEPT_CHARACTERS else []
        imported = (each for each in programs.outsiders if not graph.scan(each).words.isdisjoint(words))
        return (each for each in (*self._ask("naming", "", *words), *imported) if each in programs.paths)

    # What a result relied on

    def remembered(self, compute: Callable[..., _T], *arguments: object) -> _T:
        """`compute(project, *arguments)`, worked out once."""
        key = (compute, *arguments)
        if key not in self._remembered:
            with self.disk.recording() as relied_on:
                answer = compute(self, *arguments)
            self._remembered[key] = answer, relied_on
        self.disk.relied_on.update(self._remembered[key][1])
        return cast(_T, self._remembered[key][0])

    def is_as_in(self, relied_on: Reliance) -> bool:
        """Whether the questions that a result asked still have the same answers."""
        asks: dict[str, Callable[[str], object]] = {"exists": self.disk.exists, "text": self.disk.text}
        with self.disk.recording(passes_on=False) as now:
            for question, answer in relied_on.items():
                asks[question[0]](question[1]) if question[0] in asks else self._ask(*question)
                if now[question] != answer:
                    return False
        return True


def syntax_error(python: str) -> UnreadableSourceError | None:
    return on_deep_stack(lambda: ir.read("", python).refusal)
