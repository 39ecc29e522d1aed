"""`targets`, `default-device` and `moves`, in the command and in flake8."""

import json
import subprocess
import sys

import pytest

from .conftest import places
from .samples import DISCARDED, LOAD

HARD_CODED = "import torch\n\nx = torch.ones(3).cuda()\n"
HALF_PORTABLE = 'import torch\n\ndevice = "cuda" if torch.cuda.is_available() else "cpu"\nx = torch.ones(3).cuda()\n'
DOUBLE = "import torch\n\n\ndef exact(device):\n    return torch.ones(3).double().to(device)\n"
ON_MPS = 'import torch\n\nx = torch.ones(3).double().to("mps")\n'
MIXED = "import torch\n\n\ndef add():\n    return torch.ones(3) + torch.ones(3).cuda()\n"
TO_NUMPY = "import torch\n\n\ndef array():\n    return torch.ones(3).numpy()\n"
MOVES = 'moves = ["mylib.to_device"]'


IN_PLACE = """import torch, mylib

batch = {"x": torch.ones(3)}
mylib.to_device(batch, "cuda")
print(batch["x"] + torch.ones(3).cuda())
"""


def moving(call, imports="import mylib"):
    return f"import torch\n{imports}\n\n\ndef add():\n    x = torch.ones(3)\n    return {call} + torch.ones(3)\n"


@pytest.mark.parametrize(
    ("setting", "source", "without", "codes"),
    [
        ('targets = ["cuda"]', LOAD, ["TDL301"], []),
        ('targets = ["cuda"]', HALF_PORTABLE, ["TDL304"], []),
        ('targets = ["cuda"]', DISCARDED, ["TDL101"], ["TDL101"]),
        ('targets = ["cuda"]', LOAD + 'torch.distributed.init_process_group("gloo")\n', ["TDL301"], ["TDL301"]),
        ('targets = ["cuda", "cpu"]', HARD_CODED, [], ["TDL304"]),
        (
            'targets = ["cuda", "cpu"]',
            "import torch\n\nif torch.cuda.is_available():\n    torch.ones(1).cuda().sum()\n",
            [],
            [],
        ),
        (
            'targets = ["cpu"]',
            'import torch\n\ntorch.set_default_tensor_type("torch.cuda.FloatTensor")\n',
            [],
            ["TDL304"],
        ),
        ('targets = ["cpu"]', 'import torch\n\nx = torch.load("x.pt", map_location="cuda")\n', [], ["TDL304"]),
        ('targets = ["cpu"]', 'import torch\n\nwith torch.autocast("cuda"):\n    pass\n', [], []),
        (
            'targets = ["mps"]',
            DOUBLE.replace(").double().to(device)", ", dtype=torch.float64, device=device)"),
            [],
            ["TDL308"],
        ),
        ('default-device = "cuda"', TO_NUMPY + 'if __name__ == "__main__":\n    array()\n', [], []),
        (MOVES, IN_PLACE, [], []),
        ('targets = ["cuda", "mps"]', DOUBLE, [], ["TDL308"]),
        ('targets = ["cuda", "cpu"]', DOUBLE, [], []),
        ('targets = ["cuda"]', ON_MPS, ["TDL308"], []),
        ('default-device = "cuda"', MIXED, ["TDL102"], []),
        ('default-device = "cuda"', TO_NUMPY, [], ["TDL107"]),
        ('default-device = "cpu"', MIXED, ["TDL102"], ["TDL102"]),
        (MOVES, moving('mylib.to_device(x, "cuda")'), [], ["TDL102"]),
        (MOVES, moving('send([x], device="cuda")[0]', "from mylib import to_device as send"), [], ["TDL102"]),
        (MOVES, moving('mylib.to_device({"x": x}, "cuda")["x"]'), [], ["TDL102"]),
        (MOVES, moving('mylib.to_device(torch.nn.Linear(3, 3), "cuda").bias'), [], ["TDL102"]),
        (MOVES, moving('mylib.to_device(x, "cpu")'), [], []),
        (MOVES, moving('other.to_device(x, "cuda")', "import other"), [], []),
    ],
)
def test_a_setting_changes_the_findings_despite_the_cache(write, lint, setting, source, without, codes):
    write("a.py", source)
    assert lint().codes == without
    write("pyproject.toml", f"[tool.torchdevlint]\n{setting}\n")
    result = lint()
    assert result.codes == codes
    flake8 = subprocess.run([sys.executable, "-m", "flake8", "--select=TDL"], capture_output=True, text=True)
    assert places(flake8.stdout) == result.places


def test_what_the_targets_rule_out_is_an_error(write, lint):
    write("a.py", HARD_CODED)
    write("b.py", DOUBLE)
    write("pyproject.toml", '[tool.torchdevlint]\ntargets = ["cpu", "mps"]\n')
    assert [each["severity"] for each in json.loads(lint("--output-format=json").out)] == ["error", "error"]


def test_the_targets_do_not_speak_for_tests(write, lint):
    write("tests/test_gpu.py", HARD_CODED)
    write("pyproject.toml", '[tool.torchdevlint]\ntargets = ["cpu"]\n')
    assert lint().codes == []


def test_a_declared_move_may_be_the_projects_own_function(write, lint):
    write("mylib/__init__.py", "")
    write("mylib/devices.py", "def to_device(value, device):\n    return REGISTRY[type(value)](value, device)\n")
    write("mylib/a.py", moving('to_device(x, "cuda")', "from .devices import to_device"))
    assert lint().codes == []
    write("pyproject.toml", '[tool.torchdevlint]\nmoves = ["mylib.devices.to_device"]\n')
    assert lint().codes == ["TDL102"]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('targets = ["cdua"]', "`targets`: unknown kind of device `cdua`; did you mean `cuda`?"),
        ('targets = ["gpu"]', "did you mean `cuda`?"),
        ('targets = ["vulkan-1.3"]', "the kinds are cuda, mps, xpu, cpu"),
        ('targets = "cuda"', "`targets` must be a list of strings"),
        ("targets = []", "`targets` is empty"),
        ('default-device = "CUDA"', "`default-device`: unknown kind of device `CUDA`; did you mean `cuda`?"),
        ('default-device = "cuda:first"', "did you mean `cuda`?"),
        ("default-device = 0", "`default-device` must be a string"),
        ('default_device = "cuda"', "did you mean `default-device`?"),
        ('moves = ["mylib:to_device()"]', "did you mean `mylib.to_device`?"),
        ('moves = ["to_device"]', "is not the dotted name of a function"),
    ],
)
def test_a_wrong_value_names_the_nearest_right_one(write, lint, setting, said):
    write("pyproject.toml", f"[tool.torchdevlint]\n{setting}\n")
    result = lint()
    assert result.status == 2
    assert said in result.err


def test_the_targets_make_no_error_of_a_warning_in_a_test(write, lint):
    write(
        "tests/test_gpu.py",
        "import torch\n\n\ndef ones(device):\n    return torch.ones(1, device=device) + torch.ones(1).cuda()\n",
    )
    without = lint("--output-format=json").out
    assert [each["severity"] for each in json.loads(without)] == ["warning"]
    write("pyproject.toml", '[tool.torchdevlint]\ntargets = ["cpu"]\n')
    assert lint("--output-format=json").out == without
