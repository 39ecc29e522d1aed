"""Runs programs on a machine with a chosen number of GPUs."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from .outcome import Outcome, Verdict

REPOSITORY = Path(__file__).parents[3]
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTORCH_NVML_BASED_CUDA_CHECK": "1"}


class Program(NamedTuple):
    text: str
    path: str = "/program/main.py"  # need not exist; its folder is importable
    arguments: tuple[str, ...] = ()


class Runner:
    def __init__(self):
        self._servers = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self._servers.values():
            server.communicate()

    def run(self, program, *, gpus, folder=None):
        """`folder` is the working directory; by default an empty one."""
        return self.run_together([program], gpus=gpus, folder=folder)[0]

    def run_together(self, programs, *, gpus, folder=None):
        """One fork for them all: only for programs that leave torch's global state alone."""
        server = self._server(with_gpus=gpus > 0)
        request = {"programs": programs, "gpus": gpus, "folder": folder and str(folder)}
        print(json.dumps(request), file=server.stdin, flush=True)
        if not (reply := server.stdout.readline()):
            raise RuntimeError(f"the oracle's server ended with status {server.wait()}")
        return [Outcome(Verdict(verdict), *rest) for verdict, *rest in json.loads(reply)]

    def _server(self, *, with_gpus):
        if with_gpus not in self._servers:
            self._servers[with_gpus] = subprocess.Popen(
                [sys.executable, "-c", f"from {__package__}.server import serve; serve({with_gpus})"],
                cwd=REPOSITORY,
                env=os.environ | ENVIRONMENT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        return self._servers[with_gpus]
