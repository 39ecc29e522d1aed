"""Keeps the programs that this one starts in the run, as far as that can be done."""

from __future__ import annotations

import inspect
import os
import shlex
import subprocess
import sys
from typing import Any

from torchdevlint.runtime.trial import file_commands, frames, journal, plan
from torchdevlint.runtime.trial.patching import Function, wrap


def install() -> None:
    wrap(subprocess.Popen, "__init__", _start)
    wrap(os, "system", _run_in_shell)


def _start(start: Function, *args: Any, **kwargs: Any) -> None:
    call = inspect.signature(start).bind(*args, **kwargs)
    given = call.arguments.get("env")
    call.arguments["env"] = plan.current.environment(os.environ if given is None else given)
    _note(call.arguments["args"])
    start(*call.args, **call.kwargs)


def _run_in_shell(run: Function, command: Any) -> Any:
    os.environ.update(plan.current.environment(os.environ))
    _note(command)
    return run(command)


def _note(command: Any) -> None:
    if plan.current.diverts_writes and frames.calling_user(frames.Owner.LIBRARY):
        is_text = isinstance(command, str | bytes | os.PathLike)
        text = os.fsdecode(command) if is_text else shlex.join(map(os.fsdecode, command))
        if not text.startswith((sys.executable, "python", *(f"{name} " for name in file_commands.COMMANDS))):
            journal.remark(journal.Topic.STARTED, text[:100])
