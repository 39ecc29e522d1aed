"""Whose code is running, and where in its source."""

from __future__ import annotations

import linecache
import os
import sys
import sysconfig
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice
from types import CodeType, FrameType
from typing import NamedTuple

import torchdevlint
from torchdevlint.findings import Span
from torchdevlint.runtime.trial import journal, plan

Site = tuple[CodeType, int]  # with the offset of the instruction
Stack = tuple[Site, ...]  # innermost first
CELL = ".ipynb:cell "  # in the file name of a notebook's code


class Owner(IntEnum):
    US = 0
    PLATFORM = 1  # Python and torch
    LIBRARY = 2
    USER = 3


class _Owners(dict[str, Owner]):
    _OURS = os.path.dirname(torchdevlint.__file__) + os.sep
    _PYTHON = (os.path.dirname(os.__file__) + os.sep, sysconfig.get_path("scripts") + os.sep, "<")

    def __missing__(self, file: str) -> Owner:
        torch = getattr(sys.modules.get("torch"), "__path__", ["<"])[0] + os.sep
        if file.startswith(self._OURS):
            owner = Owner.US
        elif file.startswith(torch):
            owner = Owner.PLATFORM
        elif {"site-packages", "dist-packages"} & set(file.split(os.sep)) or _is_generated(file):
            owner = Owner.LIBRARY
        else:
            owner = Owner.PLATFORM if file.startswith(self._PYTHON) else Owner.USER
        self[file] = owner
        return owner


def _is_generated(file: str) -> bool:
    """By the run itself, into its temporary folder, as PyG does for each layer."""
    return bool(plan.current.folder) and file.startswith(plan.current.folder + os.sep)


OWNERS = _Owners()


class Place(NamedTuple):
    path: str
    span: Span
    source_line: str
    cell: int | None

    @property
    def quoted(self) -> str:
        line, column, end_line, end_column = self.span
        code = self.source_line[column : end_column if line == end_line else None].strip()
        return f"`{code}`" if line == end_line and len(code) <= 60 else f"`{code[:57]}...`"

    def seen_from(self, other: Place) -> str:
        if self.path != other.path:
            return f"{os.path.basename(self.path)}, line {self.span.line}"
        return f"line {self.span.line}" if self.cell is None else f"cell {self.cell}, line {self.span.line}"


def running(least: Owner = Owner.PLATFORM) -> Iterator[FrameType]:
    """The frames of `least` and of the owners that are closer to the user, innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if OWNERS[frame.f_code.co_filename] >= least:
            yield frame
        frame = frame.f_back


def calling_user(least: Owner = Owner.PLATFORM) -> FrameType | None:
    """The innermost frame of `least` or above, if it is the user's."""
    frame = next(running(least), None)
    return frame if frame and is_users(frame.f_code) else None


def is_users(code: CodeType) -> bool:
    return OWNERS[code.co_filename] is Owner.USER


def stack() -> Stack:
    """The user's frames, after the library's if a library made the call."""
    sites: list[Site] = []
    least = Owner.LIBRARY
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if OWNERS[frame.f_code.co_filename] >= least:
            sites.append((frame.f_code, frame.f_lasti))
            least = Owner.USER
        frame = frame.f_back
    return tuple(sites)


def users_site(sites: Stack) -> Site | None:
    return next((site for site in sites if is_users(site[0])), sites[0] if sites else None)


def place_of(sites: Stack) -> Place:
    """The user's own line, wherever there is one."""
    if (site := users_site(sites)) is None:
        return Place(os.path.abspath(sys.argv[0]), Span(1, 0, 1, 0), "", None)
    code, offset = site
    if hasattr(code, "co_positions"):
        line, end_line, column, end_column = next(islice(code.co_positions(), offset // 2, None))
        if line and end_line and column is not None and end_column is not None:
            return place_in(code.co_filename, line, (column, end_line, end_column))
    line = next((line for start, end, line in code.co_lines() if start <= offset < end), None)
    return place_in(code.co_filename, line or code.co_firstlineno)


def place_in(file: str, line: int, extent: tuple[int, int, int] | None = None) -> Place:
    """`extent` is the column, the last line and its end, in bytes as Python counts them; by default the whole line."""

    def characters(number: int, size: int) -> int:
        return len(linecache.getline(file, number).encode()[:size].decode(errors="ignore"))

    text = linecache.getline(file, line).rstrip("\r\n")
    span = Span(line, len(text) - len(text.lstrip()), line, len(text))
    if extent:
        span = Span(line, characters(line, extent[0]), extent[1], characters(extent[1], extent[2]))
    path, _, cell = file.partition(CELL)
    return Place(os.path.abspath(path + ".ipynb" if cell else path), span, text, int(cell) if cell else None)


_seen: dict[int, CodeType] = {}  # by identity, since hashing code is slow


def note_running_functions() -> None:
    frame: FrameType | None = sys._getframe(2)
    while frame is not None:
        if id(frame.f_code) not in _seen:
            code = _seen[id(frame.f_code)] = frame.f_code
            if is_users(code):
                journal.remark(journal.Topic.RAN, os.path.abspath(code.co_filename), code.co_firstlineno)
        frame = frame.f_back
