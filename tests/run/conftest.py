import importlib.util
import subprocess
import textwrap

import pytest

from ..execution.conftest import cannot_run
from ..frontends.conftest import COMMAND, Result, project, write  # noqa: F401
from .server import PretendRunner


@pytest.fixture(scope="session", autouse=True)
def _torch():
    if importlib.util.find_spec("torch") is None:
        cannot_run("torch is not installed")


@pytest.fixture(scope="session")
def pretend():
    with PretendRunner() as runner:
        yield runner


@pytest.fixture
def run(write):  # noqa: F811
    """Runs the command, after writing `source` to main.py."""

    def run(*arguments, source=None):
        if source:
            write("main.py", textwrap.dedent(source).lstrip("\n"))
        done = subprocess.run([*COMMAND, "run", *arguments], capture_output=True, stdin=subprocess.DEVNULL)
        return Result(done.returncode, done.stdout, done.stderr.decode())

    return run
