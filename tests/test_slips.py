"""`benchmarks.slips`: the edits, the draw, and the score on a small repository."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.clones import read_commits
from benchmarks.scoring.linters import Finding
from benchmarks.slips.drawing import draw, slips_in
from benchmarks.slips.edits import KINDS
from benchmarks.slips.trials import try_slips
from benchmarks.workspace import MANIFESTS

REPOSITORY = Path(__file__).parents[1]
EDITS = [
    ("input-not-moved", "y = x.to(device, non_blocking=True)", "y = (x)"),
    ("input-not-moved", "y = 'é', (a + b).cuda()", "y = 'é', (a + b)"),
    ("input-not-moved", "y = Variable(x).cuda()", "y = (Variable(x))"),
    ("model-not-moved", "encoder.to(rank)", "(encoder)"),
    ("model-not-moved", "layer = nn.Linear(2, 2).cuda()", "layer = (nn.Linear(2, 2))"),
    ("new-tensor-not-moved", "y = torch.ones(2).to(x.device)", "y = (torch.ones(2))"),
    ("move-not-assigned", "x = x.to(device)", "x.to(device)"),
    ("numpy-without-cpu", "x.cpu().numpy()", "(x).numpy()"),
    ("numpy-without-cpu", "x.cpu().detach().numpy()", "(x).detach().numpy()"),
    ("loss-not-detached", "loss.backward(); total += loss.item()", "loss.backward(); total += loss"),
    ("loss-not-detached", "loss.backward(); kept.append(loss.detach())", "loss.backward(); kept.append(loss)"),
    ("buffer-not-registered", "self.register_buffer('mask', mask)", "self.mask = mask"),
    ("layers-in-plain-list", "self.layers = nn.ModuleList(layers)", "self.layers = list(layers)"),
    ("no-map-location", "torch.load(path, map_location='cpu')", "torch.load(path)"),
    ("factory-without-device", "torch.zeros(2, device=x.device)", "torch.zeros(2)"),
]
MOVES = "".join(f"y = x{number}.cuda()\nnet{number}.cuda()\n" for number in range(10))
TRAIN = """import torch
from torch import nn

model = nn.Linear(2, 2).cuda()
print(model(torch.ones(2, device="cuda")))
spare = torch.ones(2).cuda()
"""


@pytest.mark.parametrize(("kind", "before", "after"), EDITS)
def test_edit(kind, before, after):
    source = before.encode()
    assert [slip.applied(source).decode() for slip in slips_in("a.py", source) if slip.kind == kind] == [after]


def test_each_kind_has_an_example():
    assert {kind for kind, _, _ in EDITS} == set(KINDS)


@pytest.mark.parametrize(
    "source",
    [
        b"x.to(torch.float16)",
        b"x.to(device, dtype)",
        b"x.to(torch.device('cpu'))",
        b"total += accuracy.item()",
        b"self.register_buffer('mask', None)",
        b"torch.zeros(2, device='cpu')",
        b"torch.zeros(2, device=device, **options)",
        b"print x.cuda()",
        b"x.cuda()\0",
    ],
)
def test_no_slip(source):
    assert list(slips_in("a.py", source)) == []


def test_later_lines_keep_their_numbers():
    source = b"y = torch.ones(\n    2, device=device\n) + 1\nlast\n"
    [slip] = slips_in("a.py", source)
    assert slip.applied(source) == b"y = torch.ones(2) + 1\n\n\nlast\n"


def test_a_seed_always_draws_the_same_slips(tmp_path):
    """Published scores are comparable only while this holds."""
    (tmp_path / "a.py").write_text(MOVES)
    assert [slip.line for slip in draw(tmp_path, each=2, seed=0, kinds=KINDS)] == [11, 19, 18, 12]
    assert [slip.line for slip in draw(tmp_path, each=2, seed=1, kinds=KINDS)] == [12, 6, 1, 17]


def test_one_kind_is_a_part_of_the_whole_draw(tmp_path):
    (tmp_path / "a.py").write_text(MOVES)
    of_models = [slip for slip in draw(tmp_path, each=3, seed=0, kinds=KINDS) if slip.kind == "model-not-moved"]
    assert len(of_models) == 3
    assert draw(tmp_path, each=3, seed=0, kinds=["model-not-moved"]) == of_models


def test_neither_tests_nor_edits_that_break_the_syntax_are_drawn(tmp_path):
    (tmp_path / "test_a.py").write_text(MOVES)
    (tmp_path / "a.py").write_text("self.register_buffer('two words', mask)\n")
    assert draw(tmp_path, each=3, seed=0, kinds=KINDS) == []


def test_only_a_new_finding_about_devices_catches_a_slip(tmp_path):
    file = tmp_path / "a.py"
    file.write_text(source := "a.cuda()\nb.cuda()\n")

    def lint(_folder, _target):
        added = {"(a)\nb.cuda()\n": ["TDL102"], "a.cuda()\n(b)\n": ["TDL001"], source: []}[file.read_text()]
        return [Finding(file, 1, code, "") for code in ("TDL101", *added)]

    tried = try_slips(tmp_path, list(slips_in("a.py", file.read_bytes())), lint)
    assert [{each.code for each in added} for _, added in tried] == [{"TDL102"}, set()]
    assert file.read_text() == source


def test_the_manifest_names_its_projects():
    assert len(read_commits(MANIFESTS / "slip-projects.txt")) == 16


@pytest.fixture
def clones(tmp_path):
    clone = tmp_path / "owner+tiny"
    clone.mkdir()
    (clone / "train.py").write_text(TRAIN)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "train.py"], ["commit", "-m", "Train"]):
        subprocess.run([*git, *arguments], cwd=clone, capture_output=True, check=True)
    (tmp_path / "projects.txt").write_text("# A comment\nowner/tiny HEAD\n")
    return tmp_path


def run_slips(clones, *options):
    command = [sys.executable, "-m", "benchmarks.slips", clones / "projects.txt", "--clones", clones, *options]
    return subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)


def test_score_of_a_repository(clones):
    done = run_slips(clones)
    assert done.returncode == 0, done.stderr
    rows = [line.split() for line in done.stdout.splitlines()]
    assert {kind: (verdict != "missed", place) for verdict, kind, _, place, *_ in rows[:3]} == {
        "model-not-moved": (True, "train.py:4"),
        "factory-without-device": (True, "train.py:5"),
        "new-tensor-not-moved": (False, "train.py:6"),
    }
    assert ["new-tensor-not-moved", "0/1", "repaired", "0/0"] in rows
    assert rows[-2:] == [["caught", "2/3"], ["repaired", "2/2", "(100%)"]]
    assert (clones / "owner+tiny" / "train.py").read_text() == TRAIN


def test_score_of_one_kind(clones):
    assert run_slips(clones, "--kind", "model-not-moved").stdout.endswith("caught 1/1\nrepaired 1/1 (100%)\n")


def test_a_misspelt_kind_is_refused(clones):
    done = run_slips(clones, "--kind", "model")
    assert done.returncode == 2
    assert "model-not-moved" in done.stderr


def test_absent_clones_are_named_before_any_work(clones):
    (clones / "projects.txt").write_text("owner/tiny HEAD\nowner/absent HEAD\n")
    done = run_slips(clones)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith("under --clones: owner/absent\n")
