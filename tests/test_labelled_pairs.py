"""The programs under tests/cases/labelled/, judged as `benchmarks.score` judges them."""

import pytest

from benchmarks.scoring.labels import read_rows
from benchmarks.scoring.linters import Finding
from benchmarks.scoring.pairs import score_pair, staged
from torchdevlint.checking.check import check, fix
from torchdevlint.settings import Settings

from .case_files import CASES_FOLDER, read

LABELLED = CASES_FOLDER / "labelled"
KNOWN_MISSES = {
    "input-not-moved__trainer-picked-mps",
    "model-not-moved__explainer-algorithm",
    "numpy-on-device__tracked-metrics-plotted",
}
REPAIRED_SAFELY = [
    "load-map-location",
    "adagrad-before-cuda",
    "unassigned-to",
    "stored-loss",
    "factory-in-forward",
    "attribute-not-buffer",
]
PAIRS = [
    pytest.param(manifest.parent, row, id=row["name"])
    for manifest in sorted(LABELLED.glob("*/pairs.jsonl"))
    for row in read_rows(manifest)
]


def lint(folder, _target):
    return [
        Finding(file.resolve(), finding.span.line, finding.code, finding.message)
        for file in sorted(folder.rglob("*.py"))
        for finding in check(read(file), file, Settings())
    ]


@pytest.mark.parametrize(("folder", "row"), PAIRS)
def test_bug_is_caught_and_its_correction_is_quiet(folder, row, tmp_path):
    result = score_pair(folder, row, lint, tmp_path)
    assert result.alarms == []
    assert bool(result.caught_by) is (row["name"] not in KNOWN_MISSES), row["symptom"]


@pytest.mark.parametrize("program", sorted(LABELLED.glob("*/quiet/*.py")), ids=lambda path: path.stem)
def test_look_alike_is_quiet(program, tmp_path):
    assert lint(staged(program, tmp_path), ".") == []


@pytest.mark.parametrize("name", REPAIRED_SAFELY)
def test_safe_fixes_repair_the_bug(name):
    file = LABELLED / "basics" / "pairs" / name / "bad.py"
    fixed = fix(read(file), file, Settings(), unsafe=False)
    assert fixed.fixed
    assert fixed.findings == []
