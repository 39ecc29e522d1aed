"""The programs in tests/cases/port/ are run before and after the port."""

import shutil

import pytest

from torchdevlint.frontends.cli import main

from ..case_files import CASES_FOLDER, programs_in, read
from .oracle.outcome import Verdict
from .oracle.runner import Program

CASES = [case for case in programs_in(CASES_FOLDER / "port") if not case.header("not run")]
each_program = pytest.mark.parametrize("case", CASES, ids=lambda case: case.path.stem)


@pytest.fixture
def ported(case, tmp_path):
    copy = shutil.copy(case.path, tmp_path / "main.py")
    assert main(["--port", "--exit-zero", "--jobs=1", str(copy)]) == 0
    return read(copy)


def run(runner, text, gpus, folder):
    return runner.run(Program(text), gpus=gpus, folder=folder)


@each_program
def test_on_gpus_it_prints_the_same(runner, require_gpus, case, ported, tmp_path):
    require_gpus(gpus := max(case.gpu_counts))
    before = run(runner, read(case.path), gpus, tmp_path)
    assert before.verdict is Verdict.RAN, before.error
    assert before.output
    assert run(runner, ported, gpus, tmp_path) == before


@each_program
def test_without_a_gpu_it_now_runs(runner, require_gpus, case, ported, tmp_path):
    require_gpus(gpus := max(case.gpu_counts))
    run(runner, read(case.path), gpus, tmp_path)  # it may leave a checkpoint
    before, after = (run(runner, text, 0, tmp_path) for text in (read(case.path), ported))
    assert after.verdict is Verdict.RAN, after.error
    assert after == before if 0 in case.gpu_counts else before.verdict is not Verdict.RAN


@pytest.mark.parametrize("case", [case for case in CASES if case.header("meta")], ids=lambda case: case.path.stem)
def test_on_another_device_nothing_stays_behind(runner, case, ported, tmp_path):
    """The meta device stands in for MPS and XPU: it is not CUDA, and does not mix with the CPU."""
    ported = ported.replace('("cuda", "mps", "xpu")', '("meta",)')
    outcome = run(runner, f"import os\nos.environ['BEST_DEVICE'] = 'meta'\n{ported}", 0, tmp_path)
    assert outcome.verdict is Verdict.RAN, outcome.error
    assert "device='meta'" in outcome.output


ON_THE_CPU = {
    "one graph": """
@torch.compile(fullgraph=True, backend="eager")
def shifted(x, card):
    kept = x.cpu()
    x += torch.ones(1).cuda(card)
    return kept

assert [shifted(torch.zeros(1).cuda(), card).item() for card in range(3)] == [0, 0, 0]
""",
    "seeds": """
def draw():
    torch.cuda.manual_seed_all(1)
    return torch.rand(4, device="cuda")

first, state = draw(), torch.cuda.get_rng_state()
following = torch.rand(4, device="cuda")
torch.cuda.set_rng_state(state)
assert torch.equal(following, torch.rand(4, device="cuda")) and torch.equal(first, draw())
""",
}


@pytest.mark.parametrize("body", ON_THE_CPU.values(), ids=ON_THE_CPU)
def test_what_pretend_gpus_lack_holds_on_the_cpu(runner, tmp_path, body):
    script = tmp_path / "main.py"
    script.write_text(f"import torch\n{body}")
    assert main(["--port", "--jobs=1", str(script)]) == 0
    outcome = run(runner, read(script), 0, tmp_path)
    assert outcome.verdict is Verdict.RAN, outcome.error
