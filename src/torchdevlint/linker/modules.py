"""Which of the project's files an import names."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint.linker.disk import Disk
from torchdevlint.semantics import libraries

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

PROJECT_MARKERS = (".git", "pyproject.toml", "setup.py")
_LEVELS_ABOVE_PACKAGE = 4  # where nothing marks the top of the project


class Location(NamedTuple):
    """A project module: its source file, and for a package the folder of its submodules."""

    path: str | None
    folder: str | None


class Modules:
    def __init__(self, disk: Disk, source_roots: Sequence[Path], library_folders: Callable[[], Sequence[str]]) -> None:
        self.library_folders = library_folders
        self.disk, self._roots = disk, [os.path.abspath(root) for root in source_roots]
        self._search_paths: dict[str, list[tuple[str, bool]]] = {}
        self._probed: dict[str, dict[tuple[str, ...], str]] = {}

    def way_to(self, dotted: str, level: int, importer: str) -> Iterator[Location]:
        """The packages that an import goes through, and then the module, as far as the project has them."""
        if self.installed_in(importer):
            return  # a library's imports stay names, for which the tables speak first
        parts = dotted.split(".") if dotted else []
        if level:
            location: Location | None = self.package(os.path.normpath(os.path.join(importer, *[".."] * level)))
        else:
            location, parts = self._top(dotted, importer), parts[1:]
        while location:
            yield location
            location = self.child(location.folder, parts.pop(0)) if parts else None

    def find(self, dotted: str, level: int, importer: str) -> Location | None:
        way = list(self.way_to(dotted, level, importer))
        return way[-1] if len(way) == dotted.count(".") + bool(dotted) + bool(level) else None

    def installed_in(self, path: str) -> str:
        """The folder of libraries that holds the file. Empty for any other file."""
        return max((each for each in self.library_folders() if path.startswith(each + os.sep)), key=len, default="")

    def absolute(self, dotted: str, level: int, importer: str) -> str:
        """The full name of what a library's file imports."""
        folder = self.installed_in(importer) if level else ""
        package = Path(importer).relative_to(folder).parts[:-level] if folder else ()
        return ".".join(filter(None, (*package, dotted)))

    def _top(self, dotted: str, importer: str) -> Location | None:
        """A well-known library is not taken for a lookalike."""
        top, _, rest = dotted.partition(".")
        if top in sys.stdlib_module_names or top in libraries.NEVER_PROJECT:
            return None
        fallback, well_known = None, top in libraries.WELL_KNOWN
        for root, is_package in self._search_path(os.path.dirname(importer)):
            found = None if is_package and well_known else self.child(root, top)
            if found is None or (well_known and not found.path) or found == Location(importer, None):
                continue  # a package may name itself, but a module does not
            if self.child(found.folder, rest.partition(".")[0]) if rest else found.path:
                return found
            fallback = fallback or (found if found.path or not rest else None)
        return fallback

    def child(self, folder: str | None, name: str) -> Location | None:
        if folder is None:
            return None
        base = os.path.join(folder, name)
        has_folder = self.disk.exists(base + os.sep)
        if has_folder and (package := self.package(base)).path:
            return package
        if self.disk.exists(base + ".py"):
            return Location(base + ".py", None)
        return Location(None, base) if has_folder else None

    def package(self, folder: str) -> Location:
        path = os.path.join(folder, "__init__.py")
        return Location(path if self.disk.exists(path) else None, folder)

    def folders_from(self, folder: str) -> list[str]:
        """This one, and those above it in the project."""
        return sorted(
            (each for each, _ in self._search_path(folder) if Path(folder).is_relative_to(each)), reverse=True
        )

    def _search_path(self, folder: str) -> list[tuple[str, bool]]:
        """Folders to look in, each with whether it is itself a package: scripts are often run from inside one."""
        if folder not in self._search_paths:
            with self.disk.recording() as self._probed[folder]:
                self._search_paths[folder] = self._find_search_path(folder)
        self.disk.relied_on.update(self._probed[folder])
        return self._search_paths[folder]

    def _find_search_path(self, folder: str) -> list[tuple[str, bool]]:
        plain, packages = list(self._roots), list[str]()
        folders = [folder, *map(str, Path(folder).parents)]
        top = next((each for each in folders if self._is_top_of_project(each)), None)
        for current in folders:
            (packages if self.package(current).path and current != top else plain).append(current)
            if current == top:
                plain.append(os.path.join(current, "src"))
                if self.package(current).path:
                    packages.append(os.path.dirname(current))
            if current == top or (top is None and len(plain) - len(self._roots) > _LEVELS_ABOVE_PACKAGE):
                break
        if folder in plain:  # a script's own folder comes first, as it does for Python
            plain.insert(0, folder)
        return [*((root, False) for root in dict.fromkeys(plain)), *((root, True) for root in packages)]

    def _is_top_of_project(self, folder: str) -> bool:
        return any(self.disk.exists(os.path.join(folder, marker)) for marker in PROJECT_MARKERS)

    def is_packaged(self, folder: str) -> bool:
        """Whether `pip install` takes the folder."""
        if self.disk.exists(os.path.join(folder, "setup.py")):
            return True
        try:
            tables = tomllib.loads(self.disk.text(os.path.join(folder, "pyproject.toml")) or "")
        except ValueError:
            return False
        tools = tables.get("tool")
        return "project" in tables or "build-system" in tables or (isinstance(tools, dict) and "poetry" in tools)
