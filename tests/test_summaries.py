"""A summary answers a call where it can, loses no cause, and is the same whoever asks for it first."""

import pytest

from torchdevlint.analysis import trials
from torchdevlint.checking.check import check
from torchdevlint.checking.projects import project_of
from torchdevlint.settings import Settings

HELPERS = """\
import torch
from torch import load as restore
from torch import nn

MEAN = torch.ones(4)


def _ramp(length):
    return torch.arange(length)


def ramp(length):
    return _ramp(length)


try:
    def either(length):
        return torch.arange(length)
except ImportError:
    def either(length):
        return torch.ones(length)


def stack():
    return [nn.Linear(4, 4), nn.Linear(4, 4)]


class Table(nn.Module):
    def forward(self, length):
        return torch.ones(length, 4)
"""


def layer(setup, forward):
    return (
        "from torch import nn\nfrom helpers import *\n"
        f"class Net(nn.Module):\n    def __init__(self):\n        super().__init__()\n        {setup}\n"
        f"    def forward(self, x):\n        return {forward}\n"
    )


def findings(folder, source):
    texts = {folder / "helpers.py": HELPERS, folder / "model.py": source}
    for path, text in texts.items():
        path.write_text(text)
    return [finding.code for path, text in texts.items() for finding in check(text, path, Settings())]


@pytest.mark.parametrize(
    ("setup", "forward", "code"),
    [
        ("pass", "x + ramp(4)", "TDL103"),
        ("pass", "x + either(4)", "TDL103"),
        ("pass", "x - MEAN", "TDL103"),
        ("pass", "restore(x)", "TDL301"),
        ("self.table = Table()", "x + self.table(4)", "TDL103"),
        ("self.ramp = ramp(4)", "x + self.ramp", "TDL104"),
        ("self.layers = stack()", "[part(x) for part in self.layers]", "TDL105"),
    ],
)
def test_a_cause_in_another_file_is_seen(tmp_path, setup, forward, code):
    assert findings(tmp_path, layer(setup, forward)) == [code]


RING = {
    "first.py": "import torch\nimport second\ndef down(n):\n    return second.up(n - 1) if n else torch.ones(4)\n",
    "second.py": "import first\ndef up(n):\n    return first.down(n).relu()\n",
    "a.py": "import torch\nimport first\nfirst.down(0) + torch.ones(4).cuda()\n",
    "b.py": "import torch\nimport second\nsecond.up(3) + torch.ones(4).cuda()\n",
}


def checked_in_turn(folder, texts, order):
    folder.mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text)
    settings = Settings(root=folder)
    project = project_of(settings, folder / order[0])
    return {name: [each.message for each in check(texts[name], folder / name, settings, project)] for name in order}


def test_functions_that_call_each_other_give_the_same_in_any_order(tmp_path):
    found = checked_in_turn(tmp_path / "one", RING, sorted(RING))
    assert any(found.values())
    assert checked_in_turn(tmp_path / "other", RING, sorted(RING, reverse=True)) == found


def test_a_function_is_tried_once_for_all_of_its_callers(tmp_path, monkeypatch):
    tried, run = [], trials.entry_points.run_function

    def noted(context, function, *rest):
        tried.extend([function.name] if context.trial else [])
        return run(context, function, *rest)

    monkeypatch.setattr(trials.entry_points, "run_function", noted)
    caller = "import torch\nfrom helpers import scale\nscale(torch.ones(4).cuda()) + torch.ones(4)\n"
    texts = {"helpers.py": "import torch\ndef scale(x):\n    return x.relu() * 2\n", "a.py": caller, "b.py": caller}
    found = checked_in_turn(tmp_path / "project", texts, ["a.py", "b.py"])
    assert (tried, [len(each) for each in found.values()]) == (["scale"], [1, 1])
