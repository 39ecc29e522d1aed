"""Runs many programs on the product's pretend GPU, with one import of torch and a fork for each."""

import contextlib
import gc
import importlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import NamedTuple

from torchdevlint.runtime.joining import join
from torchdevlint.runtime.trial import journal, plan

from ..execution.oracle.outcome import Outcome, Verdict
from ..execution.oracle.runner import ENVIRONMENT, REPOSITORY
from ..execution.oracle.server import SECONDS_ALLOWED, run_program


class Seen(NamedTuple):
    outcome: Outcome
    entries: list

    @property
    def faults(self):
        return journal.faults_in(self.entries)

    @property
    def findings(self):
        return [fault.finding for fault in self.faults]


class PretendRunner(contextlib.AbstractContextManager):
    def __init__(self):
        self._servers = {}

    def __exit__(self, *_):
        for server in self._servers.values():
            server.communicate()

    def run(self, path, *arguments, machine="cuda", folder=None, **options):
        """`folder` is the working directory; by default an empty one. `options` are fields of the plan."""
        if machine not in self._servers:
            command = [sys.executable, "-c", f"from {__name__} import serve; serve({machine!r})"]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self._servers[machine] = subprocess.Popen(command, cwd=REPOSITORY, env=os.environ | ENVIRONMENT, **pipes)
        server = self._servers[machine]
        server.stdin.write(json.dumps([str(path), arguments, folder and str(folder), options]).encode() + b"\n")
        server.stdin.flush()
        return Seen(*pickle.load(server.stdout))


def run_in_child(path, arguments, folder, options, scratch):
    os.setpgid(0, 0)
    signal.alarm(SECONDS_ALLOWED)
    os.chdir(folder or tempfile.mkdtemp(dir=scratch))
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    plan.current = plan.current._replace(folder=scratch, **options)
    os.environ.update(plan.current.environment(os.environ))
    del os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"]
    outcome = run_program(Path(path).read_text(encoding="utf-8"), path, arguments, pretend=False)
    Path(scratch, "outcome").write_bytes(pickle.dumps(outcome))


def answer(path, arguments, folder, options):
    with tempfile.TemporaryDirectory() as scratch:
        if (child := os.fork()) == 0:
            try:
                run_in_child(path, arguments, folder, options, scratch)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child, signal.SIGKILL)  # workers that the program left behind
        reply = Path(scratch, "outcome")
        outcome = pickle.loads(reply.read_bytes()) if reply.exists() else Outcome(Verdict.DIED)
        return outcome, journal.Reader(scratch).news()


def serve(machine):
    sys.dont_write_bytecode = True
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        join(plan.Plan(folder, machine))
        importlib.import_module("torch._dynamo")  # optimizers import it on first use, which takes seconds
    gc.freeze()
    for line in sys.stdin:
        sys.stdout.buffer.write(pickle.dumps(answer(*json.loads(line))))
        sys.stdout.buffer.flush()
