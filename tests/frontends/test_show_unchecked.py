"""The share of forward passes and training steps whose devices were all known, and the list of the others."""

import json
from textwrap import dedent

import pytest

from torchdevlint.runner.hosted import check_hosted
from torchdevlint.settings import SettingsFinder

NET = """\
import torch
import zoo
from torch import nn


class Net(nn.Module):
    def __init__(self, scale=2):
        super().__init__()
        self.fc, self.scale = nn.Linear(4, 4), scale

    def forward(self, x):
        return {}
"""
KNOWN, UNKNOWN = NET.format("self.fc(x) * self.scale"), NET.format("self.fc(zoo.augment(x))")
REASON = "Net.forward: the device of `zoo.augment(x)` is unknown, since an unknown call gave it"
TRAIN = """\
import torch
import zoo
from net import Net

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = {}
for _ in range(3):
    model(torch.ones(4, device=device)).sum().backward()
"""


def unchecked(result):
    return [line for line in result.err.splitlines() if line.partition(":")[0].endswith((".py", ".ipynb"))]


def test_a_check_ends_with_the_share_and_the_flag_lists_the_others(write, lint):
    write("net.py", KNOWN)
    write("other.py", UNKNOWN)
    write("train.py", TRAIN.format("Net().to(device)"))
    summary = "No findings in 3 files checked.\n"
    share = "All devices were known in 1 of 2 forward passes and 1 of 1 training step (66%)."
    assert lint() == (0, b"", f"{summary}{share} --show-unchecked lists the others.\n")
    assert lint("--show-unchecked") == (0, b"", f"{summary}other.py:12: {REASON}\n{share}\n")
    assert lint("net.py").err.endswith("All devices were known in 1 of 1 forward pass (100%).\n")


@pytest.mark.parametrize("result", ["x + zoo.noise(x)", "zoo.finish(self.fc(x))", "torch.cat([x, zoo.table()])"])
def test_an_unknown_operand_or_result_is_listed(write, lint, result):
    write("net.py", NET.format(result))
    [line] = unchecked(lint("--show-unchecked"))
    assert line.startswith("net.py:12: Net.forward: the device of `")


def test_a_step_whose_model_an_unknown_call_gave_is_not_known(write, lint):
    write("net.py", KNOWN)
    write("train.py", TRAIN.format("zoo.load()"))
    reason = "the device of `model` is unknown, since an unknown call gave it: `zoo.load()` (line 6)"
    assert unchecked(lint("--show-unchecked")) == [f"train.py:8: top-level loop: {reason}"]


def test_the_callers_of_a_step_have_the_last_word(write, lint):
    step = "import torch, zoo\n\ndef train(model, x):\n    model(x.cuda()).sum().backward()\n"
    write("train.py", step)
    assert "1 of 1 training step" in lint().err
    write("train.py", step + "\ntrain(zoo.load(), torch.ones(4))\n")
    assert "0 of 1 training step" in lint().err


def test_what_counts_as_a_pass_or_a_step(write, lint):
    source = """\
        import lightning, torch, zoo

        class Abstract(torch.nn.Module):
            def forward(self, x):
                raise NotImplementedError

        class Twice(torch.autograd.Function):
            @staticmethod
            def forward(ctx, x):
                return x * 2

        class Task(lightning.LightningModule):
            def __init__(self):
                super().__init__()
                self.g = zoo.load()

            def training_step(self, batch):
                return self.g(batch).sum()

        def stopped(loss):
            return
            loss.backward()
        """
    write("task.py", dedent(source))
    result = lint("--show-unchecked")
    assert [line.split(": ")[1] for line in unchecked(result)] == ["Task.training_step", "stopped"]
    assert result.err.endswith("All devices were known in 0 of 2 training steps (0%).\n")


def test_a_call_that_a_limit_cut_short_is_listed(write, lint, monkeypatch):
    monkeypatch.setattr("torchdevlint.analysis.core.widening.DEEPEST_CALL", 0)
    write("net.py", NET.format("x + noise(x)") + "\ndef noise(x):\n    return torch.ones(4).cuda()\n")
    reason = "`noise(x)` was not followed, since the limit on following calls was reached"
    assert unchecked(lint("--show-unchecked")) == [f"net.py:12: Net.forward: {reason}"]


def test_the_cache_workers_and_comments_change_nothing(write, lint):
    write("net.py", KNOWN)
    write("other.py", UNKNOWN)
    first = lint("--show-unchecked")
    assert lint("--show-unchecked") == lint("--show-unchecked", "--no-cache", "-j2", "other.py", "net.py") == first
    write("other.py", UNKNOWN + "# flake8: noqa\n")
    assert lint("--show-unchecked", "--select=TDL3") == first


def test_machine_formats_and_hosts_get_none_of_it(write, lint):
    path = write("net.py", UNKNOWN)
    assert lint("--output-format=json", "--show-unchecked")[:2] == lint("--output-format=json")[:2]
    assert "Net.forward" not in lint("--output-format=json", "--show-unchecked").out
    assert check_hosted(UNKNOWN, path, SettingsFinder()) == []


def test_a_notebook_gives_the_cell(write, lint):
    cells = [{"cell_type": "code", "source": each} for each in UNKNOWN.split("\n\n\n")]
    write("lab.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}))
    assert unchecked(lint("--show-unchecked")) == [f"lab.ipynb:cell 2:7: {REASON}"]


def test_the_flag_says_when_there_is_nothing_to_list(write, lint):
    write("plain.py", "import torch\n")
    assert lint("--show-unchecked").err.endswith("No forward passes or training steps were found.\n")
    assert "cannot be combined with --port" in lint("--show-unchecked", "--port").err
