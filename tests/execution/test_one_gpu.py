"""A machine with one GPU runs the mixes that it can, and skips only the others."""

import os
import re
import subprocess
import sys

import pytest

from .oracle.runner import ENVIRONMENT, REPOSITORY
from .test_verdicts import HEADER, programs

ONE_GPU = {"ORACLE_GPUS": "1", "CUDA_VISIBLE_DEVICES": "0", "CI": ""}  # in CI a skip would be a failure
PROBE_ONE_OPERATOR = """
from tests.execution.oracle import machine
machine.start()
from tools.operators.rows import mixed_trials
from tools.operators.samples import working_calls
from tools.operators.signatures import operators
[add] = [operator for operator in operators() if operator.key == "torch.add"]
print(*sorted({place.device for _, trial in mixed_trials(working_calls(add)) for _, place in trial.operands}))
"""


def output_on_one_gpu(*arguments):
    command, environment = [sys.executable, *arguments], os.environ | ENVIRONMENT | ONE_GPU
    done = subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("gpus", "mixes"),
    [
        (1, ["cpu cpu", "cpu cuda:0", "cuda:0 cpu", "cuda:0 cuda:0"]),
        (2, ["cuda:0 cuda:1", "cuda:1 cuda:0", "cuda:1 cuda:1"]),
    ],
)
def test_each_mix_of_a_statement_asks_for_the_gpus_that_it_names(gpus, mixes):
    texts = [text.removeprefix(HEADER) for text in programs("{v} + {w}", gpus)]
    assert [" ".join(re.findall(r"device='(.*?)'", text)) for text in texts] == mixes


def test_only_the_statements_on_a_second_gpu_are_skipped(require_gpus):
    require_gpus(1)
    output = output_on_one_gpu("-m", "pytest", "-v", "tests/execution/test_verdicts.py", "-k", "indexing")
    verdicts = re.findall(r"\[indexing-(\d)gpu\] (\w+)", output)
    assert verdicts == [("1", "PASSED"), ("2", "SKIPPED")]


@pytest.mark.tables
def test_the_generator_probes_no_second_gpu(require_gpus):
    require_gpus(1)
    assert output_on_one_gpu("-c", PROBE_ONE_OPERATOR).split() == ["cpu", "cuda:0"]
