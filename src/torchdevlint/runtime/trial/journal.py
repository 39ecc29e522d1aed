"""What the processes of a run tell the command. Each entry is written at once, so that a crash loses none."""

from __future__ import annotations

import io
import os
import pickle
from collections.abc import Hashable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from torchdevlint.findings import Finding, Severity
from torchdevlint.runtime.trial import plan


class Fault(NamedTuple):
    cause: Hashable  # the same for one fault, wherever and however often it shows
    path: str
    finding: Finding | None  # None takes back what was said of this cause; steps have absolute paths
    raises: bool = False  # on a GPU


class Topic(Enum):
    RAN = auto()  # a function, by its path and first line
    LOADED = auto()  # a file of the project
    USED_GPU = auto()
    UNCHECKED = auto()
    SKIPPED = auto()
    STARTED = auto()  # a command that is not Python
    REFUSED = auto()  # why the program cannot run here
    DIED_OF_FAULT = auto()
    WRITTEN = auto()
    REMOVED = auto()
    MADE_FOLDER = auto()


class Remark(NamedTuple):
    topic: Topic
    text: str = ""
    line: int = 0


Entry = Fault | Remark
_APPENDING = os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_BINARY", 0)
_remarked: set[Remark] = set()
_open, _write, _close = os.open, os.write, os.close  # as they are before any diversion, or any test's mock


def write(entry: Entry) -> None:
    try:
        descriptor = _open(_path(plan.current.folder), _APPENDING, 0o600)
    except FileNotFoundError:
        return  # a process that outlived the run
    _write(descriptor, pickle.dumps(entry))
    _close(descriptor)


def remark(topic: Topic, text: str = "", line: int = 0) -> None:
    if (entry := Remark(topic, text, line)) not in _remarked:
        _remarked.add(entry)
        write(entry)


def has_remarked(topic: Topic) -> bool:
    return Remark(topic) in _remarked


class Reader:
    def __init__(self, folder: str) -> None:
        self._path, self._position = _path(folder), 0

    def news(self) -> list[Entry]:
        """The entries since the last call."""
        with open(self._path, "a+b") as file:
            file.seek(self._position)
            data = file.read()
        self._position += len(data)
        stream, entries = io.BytesIO(data), []
        while stream.tell() < len(data):
            entries.append(pickle.load(stream))
        return entries


def faults_in(entries: Iterable[Entry]) -> list[Fault]:
    """One for each cause that still stands: its first error, or else its first warning."""
    standing: dict[Hashable, Fault] = {}
    for entry in entries:
        if not isinstance(entry, Fault):
            continue
        if entry.finding is None:
            standing.pop(entry.cause, None)
        elif entry.cause not in standing or (_is_error(entry) and not _is_error(standing[entry.cause])):
            standing[entry.cause] = entry
    return list(standing.values())


def remarks_in(entries: Iterable[Entry], topic: Topic) -> list[Remark]:
    return list(dict.fromkeys(entry for entry in entries if isinstance(entry, Remark) and entry.topic is topic))


def _is_error(fault: Fault) -> bool:
    return fault.finding is not None and fault.finding.severity is Severity.ERROR


def _path(folder: str) -> str:
    return os.path.join(folder, "journal")
