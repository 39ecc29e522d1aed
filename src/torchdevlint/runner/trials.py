"""Starts a program on the pretend machine, and collects what its processes wrote down."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from torchdevlint.findings import UnreadableSourceError, UsageError
from torchdevlint.runner.files import handling_stops
from torchdevlint.runtime.trial import file_commands, journal
from torchdevlint.runtime.trial.journal import Topic
from torchdevlint.runtime.trial.plan import Plan
from torchdevlint.source.notebook import code_cells, is_notebook
from torchdevlint.source.notebook_code import CellCode
from torchdevlint.source.notebook_magics import UNKNOWN
from torchdevlint.source.notebook_scopes import TIMED
from torchdevlint.source.reading import read_source

_TRACKERS_OFF = {
    "WANDB_MODE": "disabled",
    "SWANLAB_MODE": "disabled",
    "NEPTUNE_MODE": "offline",
    "CLEARML_OFFLINE_MODE": "1",
    "COMET_START_ONLINE": "0",
    "COMET_AUTO_LOG_DISABLE": "1",
}


class Outcome(NamedTuple):
    status: int
    entries: list[journal.Entry]
    left_in_place: list[str]  # new folders that hold what was not diverted
    was_stopped: bool  # by a signal to us

    def remarks(self, *topics: Topic) -> list[journal.Remark]:
        return [remark for topic in topics for remark in journal.remarks_in(self.entries, topic)]

    def texts(self, topic: Topic) -> list[str]:
        return [remark.text for remark in self.remarks(topic)]


def run_program(program: Sequence[str], plan: Plan, *, shares_stdout: bool) -> Outcome:
    """`program` is what would follow `python`, a notebook, or a command that is Python, such as `torchrun`."""
    with tempfile.TemporaryDirectory(prefix="tdl-", ignore_cleanup_errors=True) as folder:  # short, for sockets
        plan = plan._replace(folder=folder, project=os.getcwd())
        command = _command(program, folder)
        process = subprocess.Popen(command, env=_environment(plan), stdout=None if shares_stdout else sys.stderr)
        status, was_stopped = _wait_for(process)
        entries = journal.Reader(folder).news()
    made = sorted((remark.text for remark in journal.remarks_in(entries, Topic.MADE_FOLDER)), reverse=True)
    for path in made:
        with contextlib.suppress(OSError):
            os.rmdir(path)
    left = [path for path in made if os.path.isdir(path) and os.path.dirname(path) not in made]
    return Outcome(status, entries, left, was_stopped)


def _wait_for(process: subprocess.Popen[bytes]) -> tuple[int, bool]:
    """Its status, and whether we were asked to stop. It ends first, so that what it met is still reported."""
    received: list[int] = []

    def pass_on(number: int) -> None:
        if number != signal.SIGINT or received:  # the terminal has sent it the first Ctrl-C too
            process.send_signal(number)
        received.append(number)

    with handling_stops(pass_on):
        return process.wait(), bool(received)


def _environment(plan: Plan) -> dict[str, str]:
    environment = {**plan.environment(os.environ), **_TRACKERS_OFF, "TORCHDEVLINT_COMMAND": str(os.getpid())}
    environment["MLFLOW_TRACKING_URI"] = f"sqlite:///{os.path.join(plan.folder, 'mlflow.db')}"
    environment.pop("CUDA_VISIBLE_DEVICES", None)  # it speaks of the real machine
    if plan.machine == "cpu":
        environment["CUDA_VISIBLE_DEVICES"] = ""
    if plan.diverts_writes:
        os.mkdir(temporary := os.path.join(plan.folder, "t"))
        file_commands.write_to(commands := Path(plan.folder, "bin"))
        environment |= {"TMPDIR": temporary, "PATH": os.pathsep.join([str(commands), *os.get_exec_path()])}
    return environment


def _command(program: Sequence[str], folder: str) -> list[str]:
    name, *arguments = program
    if is_notebook(Path(name)):
        description = Path(folder, "cells.json")
        description.write_text(json.dumps(_described(Path(os.path.abspath(name)))), encoding="utf-8")
        return [sys.executable, "-m", "torchdevlint.runtime.trial.notebook", str(description), *arguments]
    if name == "-m":
        return [sys.executable, *program]
    command = shutil.which(name) or shutil.which(name, path=os.path.dirname(sys.executable))
    if name.endswith((".sh", ".bash")) or (command and not name.endswith(".py") and not _is_python(command)):
        # It could start Python without us, and that would write in place.
        raise UsageError(f"{name} is not Python; give the Python command that it runs")
    if command and not name.endswith(".py"):
        return [command, *arguments]
    if not os.path.exists(name):
        raise UsageError(f"{name}: no such file or command")
    return [sys.executable, *(["--"] if name.startswith("-") else []), *program]


def _is_python(command: str) -> bool:
    if os.path.basename(command).startswith("python") or command.lower().endswith(".exe"):
        return True
    with open(command, "rb") as file:
        first, second = file.readline(500), file.readline(500)
    # With a long path, pip goes through the shell, in a line that Python reads as a string.
    return first.startswith(b"#!") and (b"python" in first or second.startswith(b"'''exec'"))


def _described(notebook: Path) -> tuple[str, list[tuple[int, str]], list[str]]:
    try:
        cells = code_cells(read_source(notebook).text)
    except UnreadableSourceError as error:
        raise UsageError(f"{notebook.name}: {error.reason}") from None
    return (
        str(notebook),
        [(cell.number, CellCode(cell.source, display=False).text) for cell in cells if cell.source.strip()],
        [UNKNOWN, TIMED],
    )
