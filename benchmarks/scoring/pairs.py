"""Scores bad/good pairs of programs, and correct look-alikes."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from .labels import Row, codes_on_label, cured, read_rows
from .linters import Finding, Lint, in_parallel


class PairResult(NamedTuple):
    caught_by: set[str]
    alarms: list[Finding]  # in the good program


def staged(source: Path, scratch: Path) -> Path:
    """A copy whose names say nothing about the verdict."""
    place = Path(tempfile.mkdtemp(dir=scratch))
    if source.is_dir():
        shutil.copytree(source, place, dirs_exist_ok=True)
    else:
        shutil.copyfile(source, place / "program.py")
    return place


def score_pair(folder: Path, row: Row, lint: Lint, scratch: Path) -> PairResult:
    suffix = "" if "/" in row["path"] else ".py"
    bad, good = (staged(folder / "pairs" / row["name"] / (side + suffix), scratch) for side in ("bad", "good"))
    before, after = lint(bad, "."), lint(good, ".")
    codes: set[str] = set()
    for site in (row, *row.get("also", [])):
        codes |= codes_on_label(before, bad / (site["path"].partition("/")[2] or "program.py"), site["lines"])
    return PairResult(cured(codes, before, after), after)


def score_pairs(folder: Path, lint: Lint) -> None:
    rows, quiet = read_rows(folder / "pairs.jsonl"), sorted(folder.glob("quiet/*.py"))
    with tempfile.TemporaryDirectory() as scratch:
        results = in_parallel(lambda row: score_pair(folder, row, lint, Path(scratch)), rows)
        in_quiet = in_parallel(lambda path: lint(staged(path, Path(scratch)), "."), quiet)
    correct = {f"quiet/{path.name}": found for path, found in zip(quiet, in_quiet, strict=True)}
    for row, result in zip(rows, results, strict=True):
        correct[f"pairs/{row['name']}/good"] = result.alarms
        if not result.caught_by:
            print(f"missed  {row['name']}: {row['symptom']}")
    for name, found in sorted(correct.items()):
        for finding in found:
            print(f"alarm   {name}:{finding.line}: {finding.code} {finding.message}")
    caught, alarms = sum(bool(result.caught_by) for result in results), sum(map(bool, correct.values()))
    print(f"caught {caught}/{len(rows)}, false alarms {alarms}/{len(correct)}")
