"""`--port` through the command: files, layouts and what it says."""

import json
import os
import subprocess
import sys

import pytest

from .conftest import COMMAND, on_linux
from .samples import notebook
from .test_saved_files import VARIANTS

MOVE = "import torch\n\nx = torch.ones(1).cuda()\n"
MOVED = "x = torch.ones(1).to(best_device())\n"
NCCL = 'torch.distributed.init_process_group("nccl")\n'
CHOICE = 'device = "cuda" if torch.cuda.is_available() else "cpu"\ntorch.ones(1).to(device)\n'
# Enough of torch for ported code to start, so that its imports can be tried in each layout.
FAKE_TORCH = """
from types import SimpleNamespace

cuda = SimpleNamespace(device_count=lambda: 0)
backends = SimpleNamespace()


def ones(size):
    return SimpleNamespace(to=print)
"""


def python(tmp_path, *arguments, cwd=".", path=()):
    (tmp_path / "torch.py").write_text(FAKE_TORCH)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, *path)))}
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def tree(project):
    return {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}


def test_one_file_gets_the_chooser_itself(write, lint, project, tmp_path):
    script = write("train.py", MOVE)
    assert lint("--port") == (0, b"", "Made 1 change in 1 file.\n")
    assert list(tree(project)) == [script]
    assert "torchdevlint" not in script.read_text()
    assert python(tmp_path, script) == ["cpu"]
    assert lint("--port") == (0, b"", "Nothing to change.\n")


def test_a_project_shares_one_chooser_and_starts_in_every_way_that_it_did(write, lint, project, tmp_path):
    write("train.py", "import models.net\n" + MOVE)
    write("models/__init__.py", "")
    write("models/net.py", "from . import layers\n" + MOVE)
    write("models/layers.py", MOVE)
    write("models/loss.py", MOVE + 'if __name__ == "__main__":\n    pass\n')
    write("tools/alone.py", MOVE)
    write("tools/evaluate.py", 'import sys\n\nsys.path.append("..")\nimport models.loss\n' + MOVE)
    assert lint("--port").err == "Made 6 changes in 6 files, and added device_choice.py.\n"
    with_own = {path.name for path, data in tree(project).items() if b"def best_device" in data}
    assert with_own == {"device_choice.py", "alone.py", "loss.py"}
    assert python(tmp_path, "train.py") == ["cpu"] * 3
    assert python(tmp_path, "evaluate.py", cwd="tools") == ["cpu"] * 2
    for start in (["tools/alone.py"], ["-m", "tools.alone"], ["models/loss.py"], ["-m", "models.loss"]):
        assert python(tmp_path, *start) == ["cpu"]


def test_a_module_that_is_also_found_another_way_gets_its_own_chooser(write, lint, tmp_path):
    write("train.py", "import lib.net, lib.demo\n" + MOVE)
    write("test.py", "import train\n" + MOVE)
    write("lib/net.py", MOVE)
    write("lib/demo.py", MOVE + "print()\n")
    write("tools/run.py", 'import sys\n\nsys.path.append("lib")\nimport net\n')
    lint("--port")
    assert python(tmp_path, "tools/run.py") == python(tmp_path, "lib/demo.py") == ["cpu"]


def test_a_module_that_is_loaded_by_its_path_gets_its_own_chooser(write, lint, tmp_path):
    write("exp/train.py", "import model\n" + MOVE)
    write("exp/model.py", MOVE)
    write("run.py", 'import runpy\n\nrunpy.run_path("exp/model.py")\n')
    lint("--port")
    assert python(tmp_path, "run.py") == ["cpu"]


def test_choosers_that_may_shadow_each_other_are_alike(write, lint, project):
    for folder, extra in (("base", "torch.cuda.synchronize()\n"), ("new", "")):
        write(f"{folder}/a.py", "import b\n" + MOVE + extra)
        write(f"{folder}/b.py", MOVE)
    lint("--port")
    assert (project / "base/device_choice.py").read_text() == (project / "new/device_choice.py").read_text()


def test_torch_is_imported_no_sooner_than_it_was(write, lint, tmp_path):
    late = "def ones():\n    import torch\n    return torch.ones(1).cuda()\n"
    write("a.py", f'import sys\n{late}print("torch" in sys.modules)\nones()\n')
    lint("--port")
    assert python(tmp_path, "a.py") == ["False", "cpu"]


def test_the_projects_own_function_of_a_helpers_name_is_not_hidden(write, lint, tmp_path):
    write("device_choice.py", "def best_device(scores):\n    return max(scores)\n")
    write("b.py", MOVE)
    write("a.py", f"from device_choice import *\nfrom b import *\n{MOVE}print(best_device([1, 2]))\n")
    lint("--port")
    assert python(tmp_path, "a.py") == ["cpu", "cpu", "2"]
    assert lint("--port").err == "Nothing to change.\n"


def test_an_installed_package_takes_its_chooser_along(write, lint, project, tmp_path):
    write("pyproject.toml", '[project]\nname = "nets"\n')
    write("src/nets/__init__.py", "from .small import x\n")
    write("src/nets/small.py", MOVE)
    write("examples/demo.py", "import nets\n" + MOVE)
    assert lint("--port").err.endswith(f"added {os.path.join('src', 'nets', 'device_choice.py')}.\n")
    assert python(tmp_path, "examples/demo.py", path=[project / "src"]) == ["cpu"] * 2


def test_a_later_port_adds_to_the_chooser_and_keeps_what_was_edited(write, lint, project):
    write("a.py", "import b\n" + MOVE)
    user = write("b.py", MOVE)
    lint("--port")
    chooser = write("device_choice.py", (project / "device_choice.py").read_text() + "\nOURS = 1\n")
    edited = chooser.read_text()
    write("b.py", user.read_text() + "torch.cuda.synchronize()\ny = x.cuda()\n")
    assert lint("--port").err == "Made 2 changes in 1 file.\n"
    assert chooser.read_text().startswith(edited + "\n\ndef wait_for_device(")
    assert user.read_text().count("import best_device") == user.read_text().count("import wait_for_device") == 1


def test_another_module_of_the_choosers_name_is_left_alone(write, lint, tmp_path):
    theirs = write("device_choice.py", "CHOICES = []\n")
    write("a.py", "import b\n" + MOVE)
    write("b.py", MOVE)
    assert lint("--port").status == 0
    assert theirs.read_text() == "CHOICES = []\n"
    assert python(tmp_path, "a.py") == ["cpu"] * 2


def test_nothing_is_written_outside_the_given_paths(write, lint, project):
    write("train.py", "from models import a, b\n")
    write("models/a.py", "import models.b\n" + MOVE)
    write("models/b.py", MOVE)
    before = tree(project).keys()
    assert lint("--port", "models").status == 0
    assert tree(project).keys() == before


def test_the_diff_writes_nothing_and_applies_as_the_port(write, lint, project):
    write("a.py", "import b\n" + MOVE + NCCL)
    write("b.py", MOVE)
    before = tree(project)
    result = lint("--port", "--diff")
    assert (result.status, tree(project)) == (1, before)
    assert result.err.startswith("Would make 2 changes in 2 files, and add device_choice.py.\n1 place could not be")
    subprocess.run(["git", "apply", "-p0"], input=result.raw, check=True)
    assert lint("--port", "--diff").raw == b""


def test_what_is_left_is_listed_where_it_now_stands(write, lint):
    script = write("a.py", MOVE + NCCL)
    write("old.py", "import torch\nprint 'cuda'\n")
    result = lint("--port")
    line = script.read_text().splitlines().index(NCCL.strip()) + 1
    assert (result.status, result.places) == (1, [f"a.py:{line}:38: TDL901", "old.py:2:1: TDL001"])
    assert "NCCL" in result.out
    assert [each["code"] for each in json.loads(lint("--port", "--output-format=json").out)] == ["TDL901", "TDL001"]


def test_a_notebook_keeps_its_outputs_and_magics(write, lint, tmp_path):
    shown = {"cell_type": "markdown", "metadata": {}, "source": ["x.cuda()"]}
    book = write("n.ipynb", notebook("!nvidia-smi\nimport torch", shown, "%%time\nx = torch.ones(1).cuda()"))
    assert lint("--port").status == 0
    first, second, third = json.loads(book.read_text())["cells"]
    assert (first["source"][0], second, third["source"]) == ("!nvidia-smi\n", shown, ["%%time\n", MOVED.strip()])
    assert python(tmp_path, "-c", "".join([*first["source"][1:], "\n", MOVED])) == ["cpu"]
    assert lint("--port").err == "Nothing to change.\n"


def test_standard_input_comes_back_ported(lint):
    assert lint("--port", "-", stdin=MOVE.encode()).out.endswith(MOVED)
    assert lint("--port", "-", stdin=b"x = 1\n").out == "x = 1\n"


@pytest.mark.parametrize("data", VARIANTS.values(), ids=VARIANTS)
def test_files_as_people_save_them_only_gain_bytes(write, lint, data):
    script = write("a.py", data)
    assert lint("--port") == (0, b"", "Made 1 change in 1 file.\n")
    ported = iter(script.read_bytes())
    assert all(byte in ported for byte in data)
    assert lint("--port").err == "Nothing to change.\n"


def test_new_lines_end_as_the_files_do(write, lint):
    script = write("a.py", (MOVE + "torch.cuda.set_device(0)\n").replace("\n", "\r\n"))
    lint("--port")
    assert script.read_bytes().count(b"\n") == script.read_bytes().count(b"\r\n") > 10


@on_linux
def test_a_read_only_file_is_named_and_the_others_are_ported(write, lint):
    locked, other = write("a.py", MOVE), write("b.py", MOVE)
    locked.chmod(0o444)
    result = lint("--port")
    assert (result.status, locked.read_text()) == (2, MOVE)
    assert "a.py: not ported: it is read-only" in result.err
    assert other.read_text().endswith(MOVED)


@on_linux
def test_no_file_imports_a_helper_that_could_not_be_written(write, lint, project):
    write("a.py", "import b\n" + MOVE)
    user = write("b.py", MOVE)
    lint("--port")
    (project / "device_choice.py").chmod(0o444)
    text = write("b.py", user.read_text() + "torch.cuda.synchronize()\n").read_text()
    assert "b.py: not ported: it needs device_choice.py" in lint("--port").err
    assert user.read_text() == text


def test_workers_give_the_same_port(write, lint):
    for number in range(4):
        write(f"m{number}.py", f"import m{(number + 1) % 4}\n{MOVE}" + "# filler\n" * 4000)
    in_workers = subprocess.run([*COMMAND, "--port", "--diff", "--jobs=2"], capture_output=True)
    assert in_workers.stdout == lint("--port", "--diff").raw != b""


def test_ported_code_has_no_new_finding(write, lint):
    default = "torch.set_default_tensor_type(torch.cuda.FloatTensor)\n"
    write("a.py", f"import torch\n{default}x = torch.ones(1).cuda() + torch.ones(1)\n")
    lint("--port")
    assert lint().codes == []


@pytest.mark.parametrize("option", ["--fix", "--show-devices", "--write-baseline=b.json"])
def test_it_is_not_mixed_with_other_modes(lint, option):
    result = lint("--port", option)
    assert result.status == 2
    assert "cannot be combined" in result.err


def test_scripts_at_the_top_and_modules_that_are_found_by_name_share_the_chooser(write, lint, project, tmp_path):
    write("train.py", "import importlib, nets.small\n" + MOVE + 'print(importlib.import_module("nets.big").x)\n')
    write("evaluate.py", MOVE + "print()\n")
    write("nets/small.py", "def move(x):\n    return x.size(0), x.cuda().sum()\n")
    write("nets/big.py", "import torch\n\nx = 1\n\n\ndef ones():\n    return torch.ones(1).cuda()\n")
    lint("--port")
    assert [path.name for path, data in tree(project).items() if b"def best_device" in data] == ["device_choice.py"]
    assert python(tmp_path, "train.py") == ["cpu", "1"]
    assert python(tmp_path, "evaluate.py") == python(tmp_path, "-m", "evaluate") == ["cpu"]


def test_a_copy_is_kept_for_what_another_file_changes(write, lint):
    write("tools.py", "def halve(x):\n    return x.div_(2)\n")
    script = write("a.py", "import torch\nimport tools\n\nx = torch.ones(1)\ntools.halve(x.cuda())\nprint(x)\n")
    assert lint("--port").status == 0
    assert "halve(unshared(x.to(best_device())))" in script.read_text()


def test_devices_in_configuration_files_are_listed(write, lint):
    write("a.py", MOVE)
    write("conf/run.yaml", "name: cuda\ndevice: cuda:0\n# device: cuda\nother_device: cuda  # noqa: TDL901\n")
    write("conf/run.json", '{"accelerator": "gpu", "devices": 1}')
    write("conf/host.toml", 'device = "cpu"\n')
    result = lint("--port")
    places = [each.replace(os.sep, "/") for each in result.places]
    assert (result.status, places) == (1, ["conf/run.json:1:18: TDL901", "conf/run.yaml:2:9: TDL901"])


@pytest.mark.parametrize(("dtype", "chosen"), [("float32", "mps"), ("float64", "cpu")])
def test_a_mac_keeps_to_its_cpu_if_the_program_ran_there_with_float64(write, lint, tmp_path, dtype, chosen):
    machine = "torch.backends.mps = torch.SimpleNamespace(is_available=lambda: True)\n"
    table = f"def table(x):\n    return x.to(torch.{dtype})\n"
    write("a.py", f"import torch\n{machine}{table}{CHOICE}")
    assert ("A Mac keeps to its CPU" in lint("--port").err) is (chosen == "cpu")
    assert python(tmp_path, "a.py") == [chosen]


def test_a_gpu_whose_driver_is_too_old_is_still_passed_over(write, lint, tmp_path):
    write("a.py", f"import torch\ntorch.cuda.device_count, torch.cuda.is_available = lambda: 1, bool\n{CHOICE}")
    lint("--port")
    assert python(tmp_path, "a.py") == ["cpu"]


def test_a_move_in_another_files_helper_is_judged_where_it_is_called(write, lint):
    helper = write("tools.py", "def send(x):\n    return x.cuda()\n")
    uses = "send(host).add_(1)\nsend(there).add_(1)\nprint(host, there)\n"
    script = write("a.py", f"{MOVE}from tools import send\nhost, there = torch.ones(1), x\n{uses}")
    assert lint("--port").status == 0
    assert "unshared(send(host)).add_(1)\nsend(there).add_(1)" in script.read_text()
    assert "unshared" not in helper.read_text()


def test_a_package_that_imports_relatively_imports_its_chooser_so(write, lint, project, tmp_path):
    write("nets/__init__.py", "")
    write("nets/train.py", "from . import layers\n" + MOVE + "print()\n")
    write("nets/layers.py", MOVE)
    lint("--port")
    assert [path.name for path, data in tree(project).items() if b"def best_device" in data] == ["device_choice.py"]
    assert python(tmp_path, "-m", "nets.train") == ["cpu"] * 2
    assert lint("--port").err == "Nothing to change.\n"


@pytest.mark.parametrize(
    ("library", "uses", "reason"),
    [
        ('DEVICE = "cuda"\nAMP = DEVICE == "cuda"\n', "if AMP:\n    x = x * 2\n", "skip work"),
        ("import torch.cuda as gpu\n", "print(gpu.Stream())\n", "no counterpart"),
        ("import torch\n_row = torch.ones(1)\ndef row():\n    return _row\n", "row().cuda().mul_(2)\n", "in place"),
    ],
)
def test_what_comes_from_another_file_is_listed_too(write, lint, library, uses, reason):
    write("tools.py", library)
    write("a.py", f"{MOVE}from tools import *\n{uses}")
    result = lint("--port")
    assert result.status == 1
    assert reason in result.out


def test_a_file_of_settings_without_torch_is_read_too(write, lint):
    write("options.py", 'def batch_size(device):\n    return 2 if device == "cpu" else 8\n')
    write("a.py", MOVE)
    assert "options.py:2" in lint("--port").out


OWN_CUDA = "class Batch:\n    def cuda(self):\n        return self\n"
MOVES_ITS_ARGUMENT = "import torch\n\n\ndef step(batch):\n    return batch.cuda(), 1\n"


def test_a_file_that_is_not_named_is_read_but_not_edited(write, lint):
    other = write("data/batches.py", OWN_CUDA + MOVE)
    script = write("a.py", MOVES_ITS_ARGUMENT)
    lint("--port", "a.py")
    assert "move_to_best_device(batch)" in script.read_text()
    assert other.read_text() == OWN_CUDA + MOVE


def test_a_named_folder_outside_any_repository_is_one_project(write, lint, project):
    (project / ".git").rmdir()
    write("data/batches.py", OWN_CUDA)
    script = write("a.py", MOVES_ITS_ARGUMENT)
    lint("--port", ".")
    assert "move_to_best_device(batch)" in script.read_text()
