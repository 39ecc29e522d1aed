import json
import os
import subprocess
import sys

import pytest

from .oracle.runner import ENVIRONMENT, REPOSITORY


def run_module(*arguments):
    command = [sys.executable, "-m", *arguments]
    environment = os.environ | ENVIRONMENT
    return subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True, timeout=900)


@pytest.mark.tables
def test_table_is_what_the_generator_writes(require_gpus):
    require_gpus(1)
    done = run_module("tools.generate_operator_table", "--check")
    assert done.returncode == 0, f"run `python -m tools.generate_operator_table`\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("gpus", [pytest.param(1, marks=pytest.mark.tables), 2], ids="{}gpu".format)
def test_no_mix_of_operands_contradicts_the_table(require_gpus, gpus):
    require_gpus(gpus)
    done = run_module("tests.execution.operator_mixes", str(gpus))
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout.splitlines()[-1])
    assert report["contradictions"] == []
    assert report["failures_predicted"] > 5000, "a table that predicts nothing is never contradicted"
