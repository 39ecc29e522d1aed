"""`pytest --pretend-gpu`."""

import subprocess
import sys

import pytest

LIBRARY = """
import torch

class Sound(torch.nn.Linear):
    pass

class Faulty(torch.nn.Linear):
    def __init__(self):
        super().__init__(2, 2)
        self.shift = torch.ones(2)

    def forward(self, x):
        return super().forward(x) + self.shift
"""
TESTS = """
import numpy as np
import pytest
import torch
from library import Faulty, Sound

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")

@needs_gpu
def test_gpu_sound():
    assert Sound(2, 2).cuda()(torch.ones(2).cuda()).is_cuda

@needs_gpu
def test_gpu_faulty():
    Faulty().cuda()(torch.ones(2).cuda())

@needs_gpu
def test_gpu_expects_the_error():
    with pytest.raises(RuntimeError, match="same device"):
        Faulty().cuda()(torch.ones(2).cuda())

@needs_gpu
def test_gpu_graph():
    torch.cuda.CUDAGraph()

def test_cpu_sound():
    output = Sound(2, 2)(torch.from_numpy(np.ones(2, dtype="float32")) + torch.rand(2, generator=torch.Generator()))
    np.testing.assert_allclose(output.detach().numpy(), output.tolist())

def test_cpu_keeps_outputs():
    model, outputs = Sound(2, 2), []
    for _ in range(5):
        outputs.append(model(torch.ones(2)))

def test_cpu_faulty():
    Faulty()(torch.ones(2))
"""


@pytest.fixture
def run_pytest(write):
    write("library.py", LIBRARY)
    write("test_library.py", TESTS)

    def run_pytest(*arguments):
        output = subprocess.run(
            [sys.executable, "-m", "pytest", "-rfs", *arguments], capture_output=True, text=True
        ).stdout
        return output, [line.split()[1].partition("::")[2] for line in output.splitlines() if line.startswith("FAILED")]

    return run_pytest


@pytest.mark.parametrize("more", [(), ("-n", "1")], ids=["alone", "xdist"])
def test_gpu_tests_run_and_a_fault_fails_its_test(run_pytest, more):
    output, failed = run_pytest("--pretend-gpu", "test_library.py", *more)
    assert failed == ["test_gpu_faulty"], output
    assert "1 failed, 5 passed, 1 skipped" in output
    assert "TDL104 `self.shift` (cpu float32 [2]) is a plain attribute (line 10)" in output
    assert "a CUDA graph needs a real GPU" in output


def test_all_makes_gpu_tests_of_cpu_tests(run_pytest):
    output, failed = run_pytest("--pretend-gpu=all", "-k", "cpu")
    assert failed == ["test_cpu_faulty"], output
    assert "1 failed, 2 passed" in output
