"""The code near a project that may use it, whether or not it is checked."""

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
    """All below the folder. Unless that is a repository, also the files above and beside it that name it.

    A path that ends in a separator is a folder that a bound left unsearched, in whole or in part.
    """
    folders = [str(top)]
    for folder in folders:
        files, inner = _entries(folder)
        yield from files
        # What lies below the file system's root is the system, not a project.
        if top.name and len(inner) <= _MOST_ENTRIES and len(folders) < _MOST_FOLDERS:
            folders += inner
        elif top.name and inner:
            yield folder + os.sep
    above: list[str] = []
    for inner_folder, outer in zip((top, *top.parents), top.parents[:_LEVELS_ABOVE], strict=False):
        if os.path.exists(inner_folder / ".git"):
            break
        beside = _entries(str(outer))[1] if inner_folder == top else []
        above += (str(outer), *beside[:_MOST_ENTRIES])
        if len(beside) > _MOST_ENTRIES:
            yield os.path.join(outer, "")
    name = set(re.findall(r"\w+", top.name))
    for folder in sorted(set(above) - {str(top)}):
        paths = _entries(folder)[0]
        yield from (path for path in paths if path.endswith(os.sep) or name <= scan(path, text_of(path) or "").words)


def _entries(folder: str) -> tuple[list[str], list[str]]:
    """Its code and its folders. An environment has neither."""
    with suppress(OSError), os.scandir(folder) as listing:
        entries = {each.name: each for each in listing if not each.name.startswith(_SKIPPED)}
        if MARKS_OF_AN_ENVIRONMENT.isdisjoint(entries):
            files = [each.path for name, each in entries.items() if name.endswith(SUFFIXES) and each.is_file()]
            bare = [each.path for name, each in entries.items() if "." not in name and each.is_file()]
            files += [folder + os.sep] if len(bare) > _MOST_ENTRIES else filter(_is_script, bare)
            return sorted(files), sorted(each.path for each in entries.values() if each.is_dir(follow_symlinks=False))
    return [], []


def _is_script(path: str) -> bool:
    # Only an executable is opened, since a read of a file in /proc can block.
    if os.access(path, os.X_OK):
        with suppress(OSError), open(path, "rb") as file:
            return (first := file.readline(200)).startswith(b"#!") and b"python" in first
    return False
