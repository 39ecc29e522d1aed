"""Functions that cannot hold a finding are skipped, and that loses none."""

import pytest

from benchmarks.relevance import everything_relevant
from torchdevlint.analysis import entry_points
from torchdevlint.checking.check import check
from torchdevlint.settings import Settings

from .case_files import CASES_FOLDER, is_source, read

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


def test_a_quiet_class_is_not_run(tmp_path, monkeypatch):
    ran = []
    monkeypatch.setattr(entry_points, "_run_function", lambda context, function, *rest: ran.append(function.name))
    source = layer("self.head = nn.Linear(4, 4)", "self.head(x) + torch.ones(4, device=x.device)")
    (tmp_path / "helpers.py").write_text(HELPERS)
    assert (check(source, tmp_path / "model.py", Settings()), ran) == ([], [])


def test_the_cases_give_the_same_findings_without_it():
    def all_findings():
        return [check(read(path), path, Settings(select=("ALL",))) for path in paths]

    paths = [path for path in CASES_FOLDER.rglob("*.py") if is_source(path) and "def " in read(path)]
    with_the_test = all_findings()
    with everything_relevant():
        assert all_findings() == with_the_test
