"""Find and read the project files that a checked file imports, and record what the result relied on."""

from __future__ import annotations

import hashlib
import os
import sys
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from torchdevlint.findings import UnreadableSourceError
from torchdevlint.source.encoding import decode_source
from torchdevlint.source.limits import MAX_SOURCE_BYTES
from torchdevlint.source.notebook_script import as_script

if TYPE_CHECKING:
    from torchdevlint.source.outline import SourceFile

_ABSENT = ""
_PRESENT = "present"
# Only the existence of a path that ends like this was relied on, not its content.
_EXISTENCE = "?"
_PROJECT_MARKERS = (".git", "pyproject.toml", "setup.py")
_LEVELS_ABOVE_PACKAGE = 4  # where nothing marks the top of the project
_CACHED_CHARACTERS = 4_000_000


def fingerprint(path: str) -> str:
    """What a key of `Project.dependencies` is worth now."""
    if path.endswith(_EXISTENCE):
        return _PRESENT if os.path.exists(path[:-1]) else _ABSENT
    return _digest(_read(path))


def _read(path: str) -> bytes | None:
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            return file.read(MAX_SOURCE_BYTES + 1)
    except OSError:
        return None


def _digest(data: bytes | None) -> str:
    return _ABSENT if data is None else hashlib.sha1(data, usedforsecurity=False).hexdigest()


class Location(NamedTuple):
    """A project module: its source file, and for a package the folder of its submodules."""

    path: str | None
    folder: str | None


class Project:
    """One for each process and set of source roots. Parsed files are kept, and revalidated by content."""

    def __init__(self, roots: Sequence[Path] = ()) -> None:
        self.dependencies: dict[str, str] = {}
        self._roots = [os.path.abspath(root) for root in roots]
        self._files: OrderedDict[str, SourceFile] = OrderedDict()
        self._search_paths: dict[str, list[tuple[str, bool]]] = {}

    def begin(self, path: str, text: str) -> SourceFile:
        self.start_check()
        return self.source(path, text)

    def start_check(self) -> None:
        """Forget what the last check relied on."""
        self.dependencies, self._search_paths = {}, {}
        held = sum(len(file.text) for file in self._files.values())
        while held > _CACHED_CHARACTERS:
            _, oldest = self._files.popitem(last=False)
            held -= len(oldest.text)
            oldest.release()

    def load(self, path: str) -> SourceFile | None:
        data = _read(path)
        self.dependencies[path] = _digest(data)
        if data is None or len(data) > MAX_SOURCE_BYTES:
            return None
        try:
            text = decode_source(data).text
        except UnreadableSourceError:
            return None
        is_known = path in self._files and self._files[path].text == text
        script = None if is_known else as_script(text, display=False)
        return self.source(path, script.text if script else text)

    def locate(self, dotted: str, importer: str, *, well_known: bool) -> Location | None:
        """The project module at the top of an absolute import. A well-known library is not taken for a lookalike."""
        top, _, rest = dotted.partition(".")
        if top in sys.stdlib_module_names:
            return None
        namespace = None
        for root, is_package in self._search_path(os.path.dirname(importer)):
            found = None if is_package and well_known else self.child(root, top)
            if found and found.path and (found.path != importer or found.folder):  # a package may name itself
                return found
            if found and not found.path and not namespace and not well_known:
                namespace = found if not rest or self.child(found.folder, rest.partition(".")[0]) else None
        return namespace

    def child(self, folder: str | None, name: str) -> Location | None:
        if folder is None:
            return None
        base = os.path.join(folder, name)
        has_folder = self._exists(base + os.sep)
        if has_folder and (package := self.package(base)).path:
            return package
        if self._exists(base + ".py"):
            return Location(base + ".py", None)
        return Location(None, base) if has_folder else None

    def package(self, folder: str) -> Location:
        path = os.path.join(folder, "__init__.py")
        return Location(path if self._exists(path) else None, folder)

    def _search_path(self, folder: str) -> list[tuple[str, bool]]:
        """Folders to look in, each with whether it is itself a package: scripts are often run from inside one."""
        if folder not in self._search_paths:
            plain, packages = list(self._roots), list[str]()
            folders = [folder, *map(str, Path(folder).parents)]
            top = next((each for each in folders if self._is_top_of_project(each)), None)
            for current in folders:
                (packages if self.package(current).path else plain).append(current)
                if current == top:
                    plain.append(os.path.join(current, "src"))
                    if current in packages:
                        packages.append(os.path.dirname(current))
                if current == top or (top is None and len(plain) - len(self._roots) > _LEVELS_ABOVE_PACKAGE):
                    break
            if folder in plain:  # a script's own folder comes first, as it does for Python
                plain.insert(0, folder)
            self._search_paths[folder] = [(root, False) for root in dict.fromkeys(plain)]
            self._search_paths[folder] += [(root, True) for root in packages]
        return self._search_paths[folder]

    def _is_top_of_project(self, folder: str) -> bool:
        return any(self._exists(os.path.join(folder, marker)) for marker in _PROJECT_MARKERS)

    def _exists(self, path: str) -> bool:
        key = path + _EXISTENCE
        if key not in self.dependencies:
            self.dependencies[key] = fingerprint(key)
        return self.dependencies[key] == _PRESENT

    def source(self, path: str, text: str) -> SourceFile:
        """`text` may differ from what is on disk."""
        from torchdevlint.source.outline import SourceFile

        file = self._files.pop(path, None)
        if file is None or file.text != text:
            if file:
                file.release()
            file = SourceFile(path, text)
        self._files[path] = file
        return file
