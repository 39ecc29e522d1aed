"""Files that users keep must go on opening whole. Those in `kept/` are as their release had them; never edit them."""

import json
from pathlib import Path

import pytest

from torchdevlint.runner.baseline import read_baseline

from .samples import DEPRECATED, DISCARDED, LOAD, MAKER, MISMATCH, USER, notebook

KEPT = Path(__file__).with_name("kept")
BASELINED = {
    "twice.py": LOAD + LOAD.splitlines()[-1],
    "old code/modèle.py": DISCARDED.replace("x.cuda()", "if x.ndim:\n\tx.cuda()   # déplacé"),
    "n.ipynb": notebook("pass", LOAD),
    "broken.py": "import torch\ndef f(:\n",
    "binary.py": b"\0",
}


@pytest.fixture
def baseline(write):
    for name, content in BASELINED.items():
        write(name, content)
    return write("ci/baseline.json", (KEPT / "baseline-0.1.0.json").read_bytes())


def test_every_entry_of_the_baseline_is_read_and_excuses_its_finding(baseline, lint):
    assert sum(map(len, read_baseline(baseline).values())) == len(lint().places) == 6
    assert lint("--baseline", baseline)[:2] == (0, b"")


def test_writing_the_baseline_for_one_file_keeps_the_other_entries(baseline, lint):
    assert lint("--write-baseline", baseline, "twice.py").status == 0
    assert json.loads(baseline.read_bytes()) == json.loads((KEPT / "baseline-0.1.0.json").read_bytes())


def test_every_setting_takes_effect(write, lint):
    write("pyproject.toml", (KEPT / "pyproject-0.1.0.toml").read_bytes())
    files = {
        "selected.py": LOAD,
        "unselected.py": "import torch\n\nif torch.cuda.is_available:\n    x = torch.ones(3).cuda()\n",
        "extended.py": DEPRECATED,
        "ignored.py": MISMATCH,
        "lib/python/maker.py": MAKER,
        "rooted.py": USER,
        "tests/a.py": LOAD + DISCARDED,
        "n.ipynb": notebook(DEPRECATED, DISCARDED + LOAD),
        **dict.fromkeys(["vendor/a.py", "a_pb2.py", "kept_pb2.py", "scratch.py", "sub/scratch.py"], LOAD),
    }
    for name, text in files.items():
        write(name, text)
    result = lint()
    assert list(zip(result.files, result.codes, strict=True)) == [
        ("extended.py", "TDL905"),
        ("kept_pb2.py", "TDL301"),
        ("n.ipynb", "TDL301"),
        ("rooted.py", "TDL101"),
        ("selected.py", "TDL301"),
        ("sub/scratch.py", "TDL301"),
        ("tests/a.py", "TDL101"),
    ]
    assert lint("--isolated", "unselected.py").codes == ["TDL305"]
    assert lint("--extend-select=TDL102", "ignored.py").codes == ["TDL102"]


UNGUARDED = "import torch\n\nx = torch.ones(3).cuda()\n"
# Each file's finding, or the lack of one, rests on one of the settings.
DESCRIBED = {
    "targets.py": UNGUARDED,
    "tests/helpers.py": UNGUARDED,
    "vendor/a.py": UNGUARDED,
    "default.py": "import torch\n\n\ndef make():\n    return torch.ones(3) + torch.ones(3, device='cpu')\n",
    "moves.py": "import torch\nfrom placing import send\n\n\ndef f(x):\n    return send(x, 'cuda:0') + x.cpu()\n",
    "lib/maker.py": MAKER.replace("(3)", "(3).cpu()"),
    "rooted.py": "from maker import make\n\n\ndef f(device):\n    x = make()\n    x.to(device)\n    return x\n",
    "suppressed.py": "rate = 1  # noqa: TDL101\n",
    "ignored.py": "import torch\n\nif torch.cuda.is_available:\n    pass\n",
    "exercise.ipynb": notebook(LOAD, "rate = # fill this in"),
}


@pytest.fixture
def described(write):
    for name, content in DESCRIBED.items():
        write(name, content)
    write("pyproject.toml", (KEPT / "pyproject-a74e2ac.toml").read_bytes())
    return write("baseline.json", (KEPT / "baseline-a74e2ac.json").read_bytes())


def test_the_settings_that_describe_devices_give_the_findings_that_were_recorded(described, lint):
    recorded = [(entry["path"], entry["code"]) for entry in json.loads(described.read_bytes())["findings"]]
    recorded.remove(("exercise.ipynb", "TDL001"))  # such a cell is now a note
    result = lint()
    assert sorted(zip(result.files, result.codes, strict=True)) == recorded
    assert lint("--baseline", described)[:2] == (0, b"")
