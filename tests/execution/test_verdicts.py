"""Lints and runs one statement in every mix of places: what we report must fail."""

from itertools import product
from string import Formatter

import pytest

from torchdevlint.checking.check import check
from torchdevlint.settings import Settings

from .generated.judging import MISMATCH_CODES, PATH
from .oracle.outcome import Verdict
from .oracle.runner import Program

HEADER = """import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.distributions import Bernoulli, Categorical, Normal
"""
DEVICES = ("cpu", "cuda:0", "cuda:1")
# A statement's fields name its operands: x and y are floats, i is an index, m a mask, and d a bare device.
OPERANDS = {
    "x": ["torch.ones(3, device='{}')", "torch.tensor(1.0, device='{}')"],
    "y": ["torch.ones(3, device='{}')", "torch.tensor(1.0, device='{}')", "torch.ones(1, device='{}')"],
    "i": ["torch.arange(3, device='{}')", "torch.tensor(0, device='{}')"],
    "m": ["torch.ones(3, dtype=torch.bool, device='{}')"],
    "v": ["torch.ones(3, device='{}')"],
    "w": ["torch.ones(3, device='{}')"],
    "d": ["'{}'"],
}
STATEMENTS = {
    "operators": """
        {x} + {y} ; {x} * {y} ; {x} ** {y} ; {x} < {y} ; {x} == {y} ; {x} @ {y} ; ({x} > 0) & ({y} > 0)
        torch.maximum({x}, {y}) ; torch.max({x}, {y}) ; {x}.sub({y}) ; torch.add({v}, 1, out={w})
        torch.cat([{x}, {y}]) ; torch.stack(({x}, {y})) ; torch.where({m}, {x}, 0.0) ; torch.where({v} > 0, {v}, {y})
        {x}.clamp(0, {y}) ; {x}.clamp(min={y}) ; {v}.masked_fill({m}, 0) ; {v}.masked_fill({v} > 0, {x})
        torch.einsum('...,...->...', {x}, {y}) ; {v}.fill_({x}) ; {v}.gather(0, {i}) ; {v}.index_select(0, {i})
        {v}.scatter(0, {i}, 1.0) ; {v}.masked_select({m}) ; {v}.repeat_interleave({i}) ; {v}.tensor_split({i})
        torch.searchsorted({v}, {x}) ; F.mse_loss({x}, {y}) ; F.l1_loss({x}, {y}) ; F.embedding({i}, {v}[:, None])
        F.cross_entropy({v}.expand(3, 3), {i}) ; F.binary_cross_entropy_with_logits({v}, {v}, pos_weight={y})
    """,
    "indexing": """
        {v}[{i}] ; {v}[{m}] ; {v}[None][:, {i}] ; {v}[: {i}] ; {v}[{i}.tolist()] ; {v}[{i}.sum() % 3]
    """,
    "index assignment": """
        {v}[{i}] = 0 ; {v}[{m}] = 0 ; {v}[:] = {y} ; {v}[0] = {x} ; {v}[{v} > 0] = {y} ; {v}[{i}] = {y}
        {v}[[0, 1, 2]] = {y} ; {v}[0] += {x} ; {v}[:] += {y} ; {v}[{m}] += 1 ; {v}.index_put_(({i},), {v}[0].clone())
    """,
    "in place": """
        {x} += {y} ; {x} *= {y} ; {x}.add_({y}) ; {x}.copy_({y}) ; {x}.data = {y} ; {x}.lerp_({y}, 0.5)
    """,
    "layers": """
        nn.Linear(3, 2).to({d})({v}) ; nn.Linear(3, 2, device={d})({v}) ; nn.Embedding(3, 2).to({d})({i})
        nn.Conv1d(1, 1, 1).to({d})({v}.view(1, 1, 3)) ; nn.LayerNorm(3).to({d})({v}) ; nn.ReLU().to({d})({v})
        nn.LayerNorm(3, elementwise_affine=False).to({d})({v}) ; nn.InstanceNorm1d(1).to({d})({v}.view(1, 1, 3))
        nn.BatchNorm1d(1).to({d})({v}.view(3, 1)) ; nn.GRU(3, 2).to({d})({v}.view(1, 1, 3))
        nn.Sequential(nn.Linear(3, 2), nn.ReLU()).to({d})({v}) ; nn.Sequential(nn.Dropout()).to({d})({v})
        nn.MSELoss()({x}, {y}) ; nn.L1Loss()({x}, {y}) ; nn.BCEWithLogitsLoss(pos_weight={y})({v}, {v})
        nn.CrossEntropyLoss(weight={w}).to({d})({v}, {v}) ; nn.CrossEntropyLoss()({v}.expand(3, 3), {i})
    """,
    "distributions": """
        Normal(0, 1).log_prob({x}) ; Normal({x}, 1).log_prob({y}) ; Normal({x}, {y}).sample()
        Normal({x}, {y}).log_prob({x}) ; Normal({x}, {y}).rsample()
        Normal({x}, 1).sample() + {v} ; Normal(0, 1).sample() + {v} ; Normal(0, 1).sample((3,)) + {v}
        Categorical({v}).log_prob({i}) ; Bernoulli({x} / 2).sample() * {v}
        torch.rand(3, device={d}, generator=torch.Generator()) ; torch.bernoulli({v}, generator=torch.Generator({d}))
    """,
    "host": """
        {x}.numpy() ; {x}.numpy(force=True) ; {x}.tolist() ; float({x}) ; np.array({x}) ; np.mean([{x}, {x}])
        {v} * np.ones(3) ; np.zeros({x}.shape) ; np.exp({x}.sum().item()) ; np.shape({v})
    """,
    "result devices": """
        torch.tensor({x}) + {v} ; torch.as_tensor({x}) + {v} ; torch.Tensor({x}) + {v} ; {x}.new(3) + {v}
        {x}.new_ones(3) + {v} ; {x}.new_tensor([1.0]) + {v} ; torch.ones_like({x}) + {v} ; {x}.float() + {v}
        torch.ones(3).type_as({x}) + {v} ; {w}.type_as({x}) + {w} ; torch.ones(3).to({x}) + {v}
        {x}.type(torch.float64) + {v} ; {x}.type(torch.FloatTensor) + {v} ; {x}.type(torch.cuda.FloatTensor) + {v}
        torch.tensor([{x}.sum()]) + {v} ; torch.zeros({x}.shape) + {v} ; torch.arange({x}.sum()).sum(0, True) + {v}
        {w}.view_as({v}) + {v} ; {x}.expand_as({v}) + {v} ; {x}.cuda() + {v} ; {x}.to('cuda') + {v} ; {x}.cpu() + {v}
        {x}.sum() + {v} ; {w}[0] + {v} ; {w}.max() + {v} ; {w}.max(0)[0] + {v} ; {w}.mean(0) + {v}
        {w}[:1].squeeze() + {v} ; {w}.std() + {v} ; torch.dot({w}, {w}) + {v} ; next(iter({w})) + {v}
        {w}[:1].view(()) + {v} ; {w}.norm() + {v} ; ({w} @ {w}) + {v} ; F.mse_loss({w}, {w}) + {v} ; ({x} + {w}) + {w}
    """,
}


def programs(statement, gpus):
    """The mixes that need just that many GPUs."""
    names = list(dict.fromkeys(field for _, field, _, _ in Formatter().parse(statement) if field))
    choices = [[spelling.format(device) for spelling in OPERANDS[name] for device in DEVICES] for name in names]
    for values in product(*choices):
        setup = "".join(f"{name} = {value}\n" for name, value in zip(names, values, strict=True))
        needed = 2 if "cuda:1" in setup else 1
        if needed == gpus and (needed == 1 or "'cpu'" not in setup):  # against the CPU, one GPU is like the other
            yield HEADER + setup + statement.format_map({name: name for name in names}) + "\n"


@pytest.mark.parametrize("gpus", [1, 2], ids="{}gpu".format)
@pytest.mark.parametrize("area", STATEMENTS)
def test_reported_mixes_fail(runner, require_gpus, area, gpus):
    require_gpus(gpus)
    statements = [part.strip() for line in STATEMENTS[area].strip().splitlines() for part in line.split(" ; ")]
    texts = [text for statement in statements for text in programs(statement, gpus)]
    false_reports, true_reports = [], 0
    for text, outcome in zip(texts, runner.run_together(list(map(Program, texts)), gpus=gpus), strict=True):
        findings = check(text, PATH, Settings())
        if any(finding.code in MISMATCH_CODES for finding in findings):
            true_reports += outcome.verdict is Verdict.DEVICE_ERROR
            if outcome.verdict is Verdict.RAN:
                false_reports.append(text.removeprefix(HEADER).replace("\n", "; "))
    assert not false_reports, "reported, but they run:\n" + "\n".join(false_reports)
    assert true_reports, "a linter that says nothing is never wrong"
