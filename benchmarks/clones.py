"""The Python files of a commit, from a folder of git clones."""

from __future__ import annotations

import io
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from pathlib import Path

from .workspace import filled_once


def read_commits(manifest: Path) -> list[tuple[str, str]]:
    """From lines of `owner/name commit`."""
    return re.findall(r"^([\w.-]+/\S+) (\w+)", manifest.read_text(encoding="utf-8"), re.MULTILINE)


def clone_of(repository: str, clones: Path) -> Path | None:
    flat = repository.replace("/", "+")
    return next((path for path in (clones / flat / "repo", clones / flat, clones / repository) if path.is_dir()), None)


def require(repositories: Iterable[str], clones: Path) -> None:
    if absent := sorted({repository for repository in repositories if not clone_of(repository, clones)}):
        sys.exit(f"clone these first, each as OWNER/NAME or OWNER+NAME under --clones: {' '.join(absent)}")


def unpack(repository: str, revision: str, clones: Path, place: Path) -> Path:
    def fill(folder: Path) -> None:
        command = ["git", "archive", revision, "--", "*.py"]
        git = subprocess.run(command, cwd=clone_of(repository, clones), capture_output=True)
        if git.returncode:
            sys.exit(f"cannot read {repository} at {revision}: {git.stderr.decode()}")
        with tarfile.open(fileobj=io.BytesIO(git.stdout)) as archive:
            archive.extractall(folder, [member for member in archive if member.isfile()], filter="data")

    return filled_once(place, fill)
