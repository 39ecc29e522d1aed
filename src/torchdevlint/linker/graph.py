"""Which of the project's files import which."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from torchdevlint.ir import Imported
from torchdevlint.linker.closure import closure
from torchdevlint.linker.modules import Location, Modules
from torchdevlint.linker.scanning import Scan, scan
from torchdevlint.semantics import libraries
from torchdevlint.source.cache import Cache

Edges = Callable[[str], Iterable[str]]
Listing = Callable[[], Sequence[str]]


class Programs(NamedTuple):
    paths: frozenset[str]
    outsiders: list[str]  # those that are no members of the project
    characters: int


class ImportGraph:
    def __init__(self, modules: Modules, listing: Listing, kept: Cache | None, around: Listing) -> None:
        self._modules, self._listing, self._cache, self._around = modules, listing, kept, around
        self.scan, self.runs = cache(self._scan), cache(self._runs)
        self._run_with, self._measured = cache(self._find_run_with), cache(self._measure)
        self._rings: dict[str, str] = {}  # files that import each other share their programs, under one of them
        self._find, self._starred = cache(modules.find), cache(self._find_starred)
        self._provided: dict[object, list[str]] = {}
        self._without_tensors: set[str] = set()

    @cached_property
    def paths(self) -> list[str]:
        """With the files that are not saved yet."""
        return sorted({*self._listing(), *self._modules.disk.unsaved})

    @cached_property
    def members(self) -> frozenset[str]:
        return frozenset(self.paths)

    def _scan(self, path: str) -> Scan:
        disk = self._modules.disk
        return scan(path, disk.peek(path) or "", None if path in disk.unsaved else self._cache)

    def may_hold_tensors(self, path: str) -> bool:
        """It handles them itself, or its imports lead to code that does, however far away."""
        seen = []
        for each in closure([path], lambda each: sorted(set(self.runs(each)) - self._without_tensors)):
            if self.scan(each).handles_tensors:
                return True
            seen.append(each)
        self._without_tensors.update(seen)
        return False

    def _runs(self, path: str) -> list[str]:
        """The files that its imports may run."""
        return sorted({found for each in self.scan(path).imports for found in self.run_by(each, path)})

    def run_by(self, imported: Imported, importer: str) -> list[str]:
        dotted = ".".join(filter(None, (imported.module, imported.member)))
        found = [each.path for each in self._modules.way_to(dotted, imported.level, importer) if each.path]
        return found if found or imported.level else list(self.named_like(dotted.split(".")))

    def named_like(self, parts: list[str]) -> Iterator[str]:
        """A script may have changed `sys.path`."""
        if parts[0] not in sys.stdlib_module_names and parts[0] not in libraries.WELL_KNOWN:
            for length, last in enumerate(parts, 1):
                ending = os.sep + os.sep.join(parts[:length])
                yield from (path for module, path in self._by_name.get(last, ()) if module.endswith(ending))

    @cached_property
    def _by_name(self) -> Mapping[str, list[tuple[str, str]]]:
        found = defaultdict(list)
        for path in self.paths:
            module = path.removesuffix(".py").removesuffix(f"{os.sep}__init__")
            found[os.path.basename(module)].append((module, path))
        return found

    def takes_from(self, path: str) -> Iterator[str]:
        """The files that define what it imports, past the packages that only hand a name on."""
        for each in self.scan(path).imports:
            key = self._find(each.module, each.level, path), each.member
            if key not in self._provided:  # a package's stars may lead to hundreds of files
                self._provided[key] = list(self._providers(each, path, set()))
            yield from self._provided[key]

    def _providers(self, imported: Imported, importer: str, seen: set[object]) -> Iterator[str]:
        module = self._find(imported.module, imported.level, importer)
        name = imported.member or "*"
        if module is None or (module, name) in seen:
            return
        seen.add((module, name))
        inner = self.scan(module.path).imports if module.path and name != "*" else ()
        handed_on = [each for each in inner if each.name == name]
        for each in handed_on or (each._replace(member=name) for each in inner if each.member == "*"):
            yield from self._providers(each, str(module.path), seen)
        child = self._modules.child(module.folder, name) or Location(None, None)
        yield from filter(None, [child.path] if child.path or handed_on else [module.path])

    def stars_with(self, path: str, name: str) -> list[str]:
        """Those of the modules that it imports with a star which may bind the name."""

        def may_bind(module: Location | None) -> bool:
            if module is None or module.path is None:
                return True
            return name in self.scan(module.path).words or self._modules.child(module.folder, name) is not None

        def onward(module: Location | None) -> list[Location | None]:
            return self._starred(module.path) if module and module.path else []

        binding = (each for each in self._starred(path) if any(map(may_bind, closure([each], onward))))
        return [each.path for each in binding if each and each.path]

    def _find_starred(self, path: str) -> list[Location | None]:
        return [self._find(each.module, each.level, path) for each in self.scan(path).imports if each.member == "*"]

    def programs_with(self, path: str, shared: tuple[str, ...]) -> Programs:
        """All that may run in one program with this file, or with any of `shared`."""
        if path not in self._rings:
            users = set(self._users([path]))
            self._rings |= dict.fromkeys(closure([path], lambda each: users.intersection(self.runs(each))), path)
        return self._measured(self._run_with((self._rings[path],), shared))

    def _find_run_with(self, starts: tuple[str, ...], shared: tuple[str, ...] = ()) -> frozenset[str]:
        """What `shared` reaches is walked and kept only once."""
        known = self._run_with(shared) if shared else frozenset()
        users = (each for each in self._users(starts) if each not in known)
        found = set(closure(users, lambda each: set(self.runs(each)) - known))
        return known | found if found else known

    def _users(self, paths: Iterable[str]) -> Iterator[str]:
        return closure(paths, lambda each: self.importers.get(each, ()))

    def _measure(self, paths: frozenset[str]) -> Programs:
        characters = sum(len(self._modules.disk.peek(each) or "") for each in paths)
        return Programs(paths, sorted(paths - self.members), characters)

    @cached_property
    def importers(self) -> Mapping[str, list[str]]:
        return _reversed(self.paths, self.runs)

    def unlinked_users(self, path: str) -> list[str]:
        """The files that may use it where no reference shows that: from outside the project, or through `sys.path`."""
        outer = self._outer_importers
        users = closure([path], lambda each: (*self.importers.get(each, ()), *outer.get(each, ())))
        guessed = (each for each in self.importers.get(path, ()) if self._only_guesses(each, path))
        return sorted({*users} - self.members - {path} | {*guessed})

    def _only_guesses(self, importer: str, path: str) -> bool:
        lost = (each for each in self.scan(importer).imports if not self._find(each.module, each.level, importer))
        return any(path in self.run_by(each, importer) for each in lost)

    @cached_property
    def _outer_importers(self) -> Mapping[str, list[str]]:
        return _reversed({each for each in self._around() if not each.endswith(os.sep)} - self.members, self.runs)

    @cached_property
    def takers(self) -> Mapping[str, list[str]]:
        return _reversed(self.paths, self.takes_from)


def _reversed(paths: Iterable[str], edges: Edges) -> Mapping[str, list[str]]:
    found = defaultdict(list)
    for path in paths:
        for target in set(edges(path)):
            found[target].append(path)
    return found
