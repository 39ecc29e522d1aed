"""The code near a project that may use it, whether or not it is checked."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from torchdevlint.linker.scanning import scan
from torchdevlint.source.reading import MARKS_OF_AN_ENVIRONMENT, SUFFIXES, text_of

_SKIPPED = (".", "__pycache__", "__pypackages__", "node_modules", "site-packages")
_LEVELS_ABOVE = 4
# A folder of data must not stall a check.
_MOST_FOLDERS = 2000
_MOST_ENTRIES = 1000


def code_around(top: Path) -> Iterator[str]:
    """All below the folder. Unless that is a repository, also the files above and beside it that name it."""
    folders = [str(top)]
    for folder in folders:
        files, inner = _entries(folder)
        yield from files
        # What lies below the file system's root is the system, not a project.
        if top.name and len(inner) <= _MOST_ENTRIES and len(folders) < _MOST_FOLDERS:
            folders += inner
    above: list[str] = []
    for inner_folder, outer in zip((top, *top.parents), top.parents[:_LEVELS_ABOVE], strict=False):
        if os.path.exists(inner_folder / ".git"):
            break
        above += _entries(str(outer))[1][:_MOST_ENTRIES] if inner_folder == top else ()
        above.append(str(outer))
    name = set(re.findall(r"\w+", top.name))
    for folder in sorted(set(above) - {str(top)}):
        yield from (path for path in _entries(folder)[0] if name <= scan(path, text_of(path) or "").words)


def _entries(folder: str) -> tuple[list[str], list[str]]:
    """Its code and its folders. An environment has neither."""
    with suppress(OSError), os.scandir(folder) as listing:
        entries = {each.name: each for each in listing if not each.name.startswith(_SKIPPED)}
        if MARKS_OF_AN_ENVIRONMENT.isdisjoint(entries):
            is_small = len(entries) <= _MOST_ENTRIES
            files = (
                each for name, each in entries.items() if name.endswith(SUFFIXES) or (is_small and _is_script(each))
            )
            folders = (each for each in entries.values() if each.is_dir(follow_symlinks=False))
            return sorted(each.path for each in files if each.is_file()), sorted(each.path for each in folders)
    return [], []


def _is_script(entry: os.DirEntry[str]) -> bool:
    # Only an executable is opened, since a read of a file in /proc can block.
    if "." not in entry.name and entry.is_file() and os.access(entry, os.X_OK):
        with suppress(OSError), open(entry, "rb") as file:
            return (first := file.readline(200)).startswith(b"#!") and b"python" in first
    return False
