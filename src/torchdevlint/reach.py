"""Whether code can hold tensors: it handles them itself, or its imports lead to code that does, however far away.

Nothing is parsed but the import statements, so other files stay cheap, and a broken file has an answer too.
"""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from torchdevlint.semantics import tensor_sources
from torchdevlint.source import lexing
from torchdevlint.source.project import Location, Project


class _Import(NamedTuple):
    level: int
    module: str
    member: str


class Reach:
    """Remembers what it has read, so it must not outlive a change to the files."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._without_tensors: set[str] = set()

    def may_hold_tensors(self, text: str, path: str) -> bool:
        waiting, seen = [(text, path)], set[str]()
        for code, importer in waiting:
            imports = _imports_unless_handling_tensors(code)
            if imports is None:
                return True
            for imported in (found for each in imports for found in self._files_run_by(each, importer)):
                if imported not in seen and imported not in self._without_tensors:
                    seen.add(imported)
                    if file := self._project.load(imported):
                        waiting.append((file.text, imported))
        self._without_tensors |= seen
        return False

    def _files_run_by(self, imported: _Import, importer: str) -> Iterator[str]:
        parts = [part for part in (*imported.module.split("."), imported.member) if part]
        if imported.level:
            folder = os.path.normpath(os.path.join(importer, *[".."] * imported.level))
            location: Location | None = self._project.package(folder)
        else:
            location, parts = self._project.locate(imported.module, importer, well_known=False), parts[1:]
        while location:
            if location.path:
                yield location.path
            location = self._project.child(location.folder, parts.pop(0)) if parts else None


@lru_cache(maxsize=1024)
def _imports_unless_handling_tensors(text: str) -> tuple[_Import, ...] | None:
    code = lexing.without_prose(text)
    if tensor_sources.handles_tensors(code):
        return None
    imports: list[_Import] = []
    for node, _, _ in lexing.imports(lexing.code_only(code)):
        if isinstance(node, ast.ImportFrom):
            imports += (_Import(node.level, node.module or "", alias.name) for alias in node.names)
        else:
            imports += (_Import(0, alias.name, "") for alias in node.names)
    packages = (each.module.partition(".")[0] for each in imports if not each.level)
    return None if any(map(tensor_sources.is_library, packages)) else tuple(imports)
