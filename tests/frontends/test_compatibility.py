"""Files that users keep must go on opening whole. Those in `kept/` are as release 0.1.0 had them; never edit them."""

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
