"""What git ignores.

Git judges each file or folder by the patterns that match its own path, and never looks inside an ignored folder.
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from torchdevlint.patterns import Patterns, is_valid

# pathspec lets a pattern match all that is below a folder too, so `!*/` would take back every file.
# With one of these put after both the pattern and the path, only the whole path can match.
_FILE, _FOLDER, _EITHER = "/\x01f", "/\x01d", "/\x01?"
_TRAILING_SPACES = re.compile(r"(?<!\\) +$")
_CLASSES = {
    "[:alnum:]": "a-zA-Z0-9",
    "[:alpha:]": "a-zA-Z",
    "[:blank:]": " \t",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:space:]": " \t\r\n",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9a-fA-F",
}


class Ignores(NamedTuple):
    """The ignore files that hold in one folder."""

    files: tuple[Patterns, ...] = ()  # outermost first

    def cover(self, path: str, *, is_directory: bool = False) -> bool:
        marked = path + (_FOLDER if is_directory else _FILE)
        verdicts = (patterns.verdict(marked) for patterns in reversed(self.files))
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def inside(self, folder: Path) -> Ignores:
        """With what the folder adds. A repository starts afresh."""
        files = self.files
        if os.path.exists(folder / ".git"):
            files = (_patterns(folder, _shared_git_folder(folder) / "info" / "exclude"),)
        own = folder / ".gitignore"
        return Ignores((*files, _patterns(folder, own)) if os.path.isfile(own) and not os.path.islink(own) else files)


def repository_of(folder: Path) -> Path | None:
    return next((root for root in (folder, *folder.parents) if os.path.exists(root / ".git")), None)


def ignores_above(folder: Path) -> Ignores:
    """What the enclosing repository ignores from above. Nothing for an ignored folder, since the user named it."""
    ignores, current = Ignores(), repository_of(folder) or folder
    for name in folder.relative_to(current).parts:
        ignores, current = ignores.inside(current), current / name
        if ignores.cover(str(current), is_directory=True):
            return Ignores()
    return ignores


def _shared_git_folder(root: Path) -> Path:
    """In a worktree or a submodule, `.git` is a file that names the real folder."""
    own = root / (_read(root / ".git").removeprefix("gitdir:").strip() or ".git")
    return own / _read(own / "commondir").strip()


def _patterns(root: Path, file: Path) -> Patterns:
    lines = (_for_whole_paths(line) for line in _read(file).split("\n") if not line.startswith("#"))
    # Like git, pass over a line that is no pattern.
    return Patterns(str(root), tuple(line for line in lines if line and is_valid(line)))


def _for_whole_paths(line: str) -> str:
    written = _TRAILING_SPACES.sub("", line)
    pattern = written.removeprefix("!").removesuffix("/")
    if not pattern or pattern.endswith("/"):
        return ""
    for name, characters in _CLASSES.items():
        pattern = pattern.replace(name, characters)
    pattern = re.sub(r"(?<![^/])\*{3,}(?![^/])", "**", pattern if "/" in pattern else f"**/{pattern}")
    if pattern.endswith("/**"):
        pattern += "/*"  # what is inside the folder, and not the folder itself
    return "!" * written.startswith("!") + pattern + (_FOLDER if written.endswith("/") else _EITHER)


def _read(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "surrogateescape") if file.is_file() else ""
    except OSError:
        return ""
