"""`rm`, `mv`, `cp` and `mkdir` for the shell commands of a program. As Python, they work on the scratch copy."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from collections.abc import Callable
from pathlib import Path


def _remove(paths: list[str], flags: str) -> None:
    for path in paths:
        if os.path.isdir(path) and not os.path.islink(path) and "r" in flags.lower():
            shutil.rmtree(path)
        elif os.path.lexists(path) or "f" not in flags:
            os.remove(path)


def _move(paths: list[str], flags: str) -> None:
    for source in paths[:-1]:
        shutil.move(source, _target(source, paths[-1]))


def _copy(paths: list[str], flags: str) -> None:
    for source in paths[:-1]:
        if os.path.isdir(source):
            shutil.copytree(source, _target(source, paths[-1]), symlinks=True, dirs_exist_ok=True)
        else:
            shutil.copy2(source, paths[-1])


def _target(source: str, destination: str) -> str:
    return (
        os.path.join(destination, os.path.basename(source.rstrip("/"))) if os.path.isdir(destination) else destination
    )


def _make_folders(paths: list[str], flags: str) -> None:
    for path in paths:
        Path(path).mkdir(parents="p" in flags, exist_ok="p" in flags)


COMMANDS: dict[str, Callable[[list[str], str], None]] = {
    "rm": _remove,
    "mv": _move,
    "cp": _copy,
    "mkdir": _make_folders,
}


def write_to(folder: Path) -> None:
    folder.mkdir()
    for name in COMMANDS:
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m {__name__} {name} "$@"\n')
        (folder / name).chmod(0o700)


if __name__ == "__main__":
    command, *words = sys.argv[1:]
    options = (word[2:3] if word.startswith("--") else word[1:] for word in words if word.startswith("-"))
    try:
        COMMANDS[command]([word for word in words if not word.startswith("-")], "".join(options))
    except OSError as error:
        sys.exit(f"{command}: {error}")
