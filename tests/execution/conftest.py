import os

import pytest

from .oracle import machine
from .oracle.runner import Runner


def cannot_run(reason):
    """In CI these tests are the proof, so a machine that cannot run them is a failure."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"execution tests must run in CI, but {reason}", pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def require_gpus():
    def require(needed):
        try:
            present = machine.gpu_count()
        except machine.NoMachineError as error:
            cannot_run(str(error))
        if present < needed:
            cannot_run(f"this test needs {needed} GPUs and there is {present}")

    return require


@pytest.fixture(scope="session")
def runner(require_gpus):
    require_gpus(1)
    with Runner() as started:
        yield started
