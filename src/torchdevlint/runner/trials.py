"""Starts a program on the pretend machine, and collects what its processes wrote down."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint.documents import is_notebook
from torchdevlint.findings import UnreadableSourceError
from torchdevlint.runner.files import decode, read_bytes
from torchdevlint.trial import journal
from torchdevlint.trial.journal import Topic
from torchdevlint.trial.plan import Plan

_TRACKERS_OFF = {
    "WANDB_MODE": "disabled",
    "SWANLAB_MODE": "disabled",
    "NEPTUNE_MODE": "offline",
    "CLEARML_OFFLINE_MODE": "1",
    "COMET_START_ONLINE": "0",
    "COMET_AUTO_LOG_DISABLE": "1",
}


class ProgramError(Exception):
    """It cannot be started; the message says why."""


class Outcome(NamedTuple):
    status: int
    entries: list[journal.Entry]
    left_in_place: list[str]  # new folders that hold what was not diverted

    def texts(self, topic: Topic) -> list[str]:
        return [remark.text for remark in journal.remarks_in(self.entries, topic)]


def run_program(program: Sequence[str], plan: Plan, *, shares_stdout: bool) -> Outcome:
    """`program` is what would follow `python`, a notebook, or a command such as `torchrun`."""
    with tempfile.TemporaryDirectory(prefix="tdl-", ignore_cleanup_errors=True) as folder:  # short, for sockets
        plan = plan._replace(folder=folder)
        command = _command(program, folder)
        process = subprocess.Popen(command, env=_environment(plan), stdout=None if shares_stdout else sys.stderr)
        with _passing_signals_to(process):
            status = process.wait()
        entries = journal.Reader(folder).news()
    made = sorted((remark.text for remark in journal.remarks_in(entries, Topic.MADE_FOLDER)), reverse=True)
    for path in made:
        with contextlib.suppress(OSError):
            os.rmdir(path)
    left = [path for path in made if os.path.isdir(path) and os.path.dirname(path) not in made]
    return Outcome(status, entries, left)


@contextlib.contextmanager
def _passing_signals_to(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """The program ends first, so that what it met is still reported. The terminal sends it Ctrl-C itself."""
    interrupt = signal.signal(signal.SIGINT, lambda *_: None)
    terminate = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, interrupt)
        signal.signal(signal.SIGTERM, terminate)


def _environment(plan: Plan) -> dict[str, str]:
    environment = {**os.environ, **_TRACKERS_OFF, **plan.environment()}
    environment["MLFLOW_TRACKING_URI"] = f"sqlite:///{os.path.join(plan.folder, 'mlflow.db')}"
    environment.pop("CUDA_VISIBLE_DEVICES", None)  # it speaks of the real machine
    if plan.diverts_writes:
        os.mkdir(temporary := os.path.join(plan.folder, "t"))
        environment["TMPDIR"] = temporary
    return environment


def _command(program: Sequence[str], folder: str) -> list[str]:
    name, *arguments = program
    if name == "-m":
        return [sys.executable, *program]
    if not os.path.exists(name):
        beside_python = shutil.which(name, path=os.path.dirname(sys.executable))
        if command := shutil.which(name) or beside_python:
            return [command, *arguments]
        raise ProgramError(f"{name}: no such file or command")
    if not is_notebook(Path(name)):
        return [sys.executable, *(["--"] if name.startswith("-") else []), *program]
    description = Path(folder, "cells.json")
    description.write_text(json.dumps(_described(Path(os.path.abspath(name)))), encoding="utf-8")
    return [sys.executable, "-m", "torchdevlint.trial.notebook", str(description), *arguments]


def _described(notebook: Path) -> tuple[str, list[tuple[int, str]], list[str]]:
    from torchdevlint.source.notebook import code_cells
    from torchdevlint.source.notebook_code import CellCode
    from torchdevlint.source.notebook_magics import UNKNOWN
    from torchdevlint.source.notebook_scopes import TIMED

    try:
        cells = code_cells(decode(read_bytes(notebook), notebook).text)
    except UnreadableSourceError as error:
        raise ProgramError(f"{notebook.name}: {error.reason}") from None
    return str(notebook), [(cell.number, CellCode(cell.source, display=False).text) for cell in cells], [UNKNOWN, TIMED]
