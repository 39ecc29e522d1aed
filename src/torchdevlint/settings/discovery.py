"""From the paths on a command line to the files to check."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from torchdevlint.settings import Settings
from torchdevlint.settings.gitignore import IgnoreFinder
from torchdevlint.settings.patterns import Patterns
from torchdevlint.source.reading import MARKS_OF_AN_ENVIRONMENT, SUFFIXES

_SKIPPED_FOLDERS = frozenset(
    {".eggs", ".git", ".hg", ".ipynb_checkpoints", ".nox", ".svn", ".tox", ".venv"}
    | {".mypy_cache", ".pytest_cache", ".ruff_cache", ".torchdevlint_cache"}
    | {"__pycache__", "__pypackages__", "node_modules", "site-packages"}
)


class Target(NamedTuple):
    path: Path  # absolute
    settings: Settings


def discover(
    paths: Iterable[str],
    settings_for: Callable[[Path], Settings],
    tell: Callable[[str], None],
    *,
    force_exclude: bool = False,
) -> list[Target]:
    """Sorted, and each file once. A named path is checked even if excluded, unless `force_exclude` is set."""
    found: list[Target] = []
    finder = IgnoreFinder(tell)
    for written in paths:
        path = Path(os.path.abspath(written))
        is_directory = os.path.isdir(path)
        settings = settings_for(path.parent)
        if force_exclude and is_excluded(path, settings, is_directory=is_directory):
            continue
        found += _walk(path, finder, settings_for) if is_directory else [Target(path, settings)]

    by_real_path: dict[str, Target] = {}
    for target in sorted(found, key=lambda target: (os.path.islink(target.path), target.path.parts)):
        by_real_path.setdefault(os.path.realpath(target.path), target)
    return sorted(by_real_path.values(), key=lambda target: target.path.parts)


def is_excluded(path: Path, settings: Settings, *, is_directory: bool = False) -> bool:
    folders = Path(os.path.relpath(path if is_directory else path.parent, path.anchor)).parts
    # A skipped folder above the working directory is where the user chose to work.
    if not (_SKIPPED_FOLDERS.intersection(folders) <= set(Path.cwd().parts)):
        return True
    return any(patterns.verdict(str(path), is_directory=is_directory) for patterns in settings.exclude)


def _walk(top: Path, finder: IgnoreFinder, settings_for: Callable[[Path], Settings]) -> Iterator[Target]:
    pending = [(top, finder.above(top))]
    while pending:
        directory, ignores = pending.pop()
        try:
            with os.scandir(directory) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError:
            yield Target(directory, settings_for(directory.parent))  # reading it fails too, and reports why
            continue
        if directory != top and not MARKS_OF_AN_ENVIRONMENT.isdisjoint(entries):
            continue
        ignores = finder.inside(directory, ignores)
        settings = settings_for(directory)
        excludes = [_seen_from(top, patterns) for patterns in settings.exclude]

        for name, entry in entries.items():
            # Links to folders are not followed, so a loop of them cannot trap the walk.
            is_directory = entry.is_dir(follow_symlinks=False)
            wanted = name not in _SKIPPED_FOLDERS if is_directory else _is_source(entry)
            if not wanted or any(patterns.verdict(entry.path, is_directory=is_directory) for patterns in excludes):
                continue
            if ignores.cover(entry.path, is_directory=is_directory):
                continue
            if is_directory:
                pending.append((Path(entry.path), ignores))
            else:
                yield Target(Path(entry.path), settings)


def _is_source(entry: os.DirEntry[str]) -> bool:
    # ".#x.py" is the dangling link that Emacs uses as a lock, and "._x.py" is macOS metadata.
    if not entry.name.endswith(SUFFIXES) or entry.name.startswith((".#", "._")):
        return False
    return not (entry.is_symlink() and os.path.isdir(entry.path))


def _seen_from(top: Path, patterns: Patterns) -> Patterns:
    """Excludes still apply inside a named folder that they rule out, or that lies outside their root."""
    related = patterns.covers(os.path.join(top, "")) or Path(patterns.root).is_relative_to(top)
    if not related or (patterns.covers(str(top)) and patterns.verdict(str(top), is_directory=True)):
        return patterns._replace(root=str(top))
    return patterns
