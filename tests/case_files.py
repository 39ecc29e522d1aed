"""Reads the cases under tests/cases/<code>/. docs/testing.md describes their markers."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from torchdevlint.linker import Project

CASES_FOLDER = Path(__file__).parent / "cases"
SAFELY_FIXED, UNSAFELY_FIXED = ".fixed.py", ".unsafe-fixed.py"
PORTED = ".ported.py"
INLINE_MARKERS = re.compile(r" +# (expect|fails): .*")
MARKER_LINES = re.compile(r"^(# (gpus|first run|not run|a run reports)|.*# reveal): .*\n", re.MULTILINE)


class Failure(NamedTuple):
    file: str
    line: int
    kind: str  # "device", "assertion" or the name of an exception


class Case(NamedTuple):
    path: Path  # a file, or a folder whose program is main.py

    @property
    def code(self) -> str:
        return self.path.parent.name

    @property
    def name(self) -> str:
        return f"{self.code}/{self.path.stem}"

    @property
    def program(self) -> Path:
        return self.path / "main.py" if self.path.is_dir() else self.path

    @property
    def files(self) -> list[Path]:
        return sorted(filter(is_source, self.path.rglob("*.py"))) if self.path.is_dir() else [self.path]

    @property
    def project(self) -> Project:
        """Its neighbours in the folder are other programs."""
        return Project(lambda: [str(file) for file in self.files])

    @property
    def failure(self) -> Failure | None:
        marked = (Failure(file.name, line, kind) for file in self.files for line, kind in markers(file, "fails"))
        return next(marked, None)

    @property
    def gpu_counts(self) -> list[int]:
        return [int(count) for count in (self.header("gpus") or "1").split(",")]

    def header(self, name: str) -> str | None:
        return next((value for _, value in markers(self.program, name)), None)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def is_source(path: Path) -> bool:
    return path.suffix == ".py" and not path.name.endswith((SAFELY_FIXED, UNSAFELY_FIXED, PORTED))


def all_cases() -> list[Case]:
    return [case for folder in sorted(CASES_FOLDER.glob("TDL*")) for case in programs_in(folder)]


def programs_in(folder: Path) -> list[Case]:
    return [Case(path) for path in sorted(folder.glob("[!_.]*")) if path.is_dir() or is_source(path)]


def markers(file: Path, name: str) -> list[tuple[int, str]]:
    found = (re.search(rf"# {name}: ([^#]+)", line) for line in read(file).splitlines())
    return [(number, match[1].strip()) for number, match in enumerate(found, 1) if match]


def _expectations(file: Path) -> list[tuple[int, str, str]]:
    """The line, the code and the level, which is empty where the marker names none."""
    parts = (
        (line, text.strip().partition(" ")) for line, texts in markers(file, "expect") for text in texts.split(",")
    )
    return [(line, code, level.strip("()")) for line, (code, _, level) in parts]


def expected_findings(file: Path) -> list[tuple[int, str]]:
    return sorted((line, code) for line, code, _ in _expectations(file))


def expected_levels(file: Path) -> set[tuple[int, str, str]]:
    return {(line, code, level) for line, code, level in _expectations(file) if level}


def fixed_path(file: Path, *, unsafe: bool) -> Path:
    return file.with_name(file.stem + (UNSAFELY_FIXED if unsafe else SAFELY_FIXED))


def fixed_text(file: Path, *, unsafe: bool) -> str:
    """A fixed text is stored only where it differs from the one of the level below."""
    if (stored := fixed_path(file, unsafe=unsafe)).exists():
        return read(stored)
    return fixed_text(file, unsafe=False) if unsafe else read(file)


def without_markers(text: str) -> str:
    return MARKER_LINES.sub("", INLINE_MARKERS.sub("", text))
