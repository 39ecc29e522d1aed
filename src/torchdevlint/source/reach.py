"""Whether a file that never names PyTorch gets at it through the project's modules. Decided without parsing."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from torchdevlint.source.relevance import mentions_devices

if TYPE_CHECKING:
    from torchdevlint.source.outline import SourceFile
    from torchdevlint.source.project import Location, Project

_IMPORT = re.compile(r"(?:from[ \t]+(\.*)([\w.]*)[ \t]*)?\bimport\b[ \t]*(\([^()]*\)|[^\r\n#;]*)")
_FIRST_NAME = re.compile(r"(?:^|[,(\r\n])\s*(\w[\w.]*)")
_MOST_FILES = 50


def imports_device_code(file: SourceFile, project: Project) -> bool:
    """Looks at the modules that it imports, and through packages at those that they re-export."""
    waiting, seen = [file], {file.path}
    for importer in waiting:
        for location in _imported(importer, project):
            if location.path is None or location.path in seen:
                continue
            seen.add(location.path)
            imported = project.load(location.path)
            if imported and mentions_devices(imported.text):
                return True
            if imported and location.folder and len(waiting) < _MOST_FILES:
                waiting.append(imported)
    return False


def _imported(file: SourceFile, project: Project) -> Iterator[Location]:
    for dots, source, names in _IMPORT.findall(file.text):
        for name in _FIRST_NAME.findall(names) or [""]:
            parts = [part for part in f"{source}.{name}".split(".") if part]
            location = None
            if dots:
                location = project.package(os.path.normpath(os.path.join(file.path, *[".."] * len(dots))))
            elif parts:
                location, parts = project.locate(source or name, file.path, well_known=False), parts[1:]
            while location:
                yield location
                location = project.child(location.folder, parts.pop(0)) if parts else None
