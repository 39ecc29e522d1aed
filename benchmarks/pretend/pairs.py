"""Compares `run` with the referee on folders of labelled bad/good pairs.

Usage: python -m benchmarks.pretend.pairs FOLDER ...
"""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tests.execution.oracle.outcome import Verdict
from tests.execution.oracle.runner import Program, Runner
from tests.run.server import PretendRunner

FAILURES = (Verdict.DEVICE_ERROR, Verdict.ASSERTION)
# The first machine on which the referee fails the bad version decides. One that its label names is the only one tried.
GPUS = {None: (2, 0), "gpu": (1,), "two-gpus": (2,), "no-gpu": (0,), "mps": ()}


def program(folder: Path, version: str) -> Path:
    return folder / f"{version}.py" if (folder / f"{version}.py").exists() else folder / version / "main.py"


def results(folder: Path, referee: Runner, product: PretendRunner) -> Iterator[tuple[str, str]]:
    def verdict(path: Path, gpus: int) -> Verdict:
        return referee.run(Program(path.read_text(encoding="utf-8"), str(path)), gpus=gpus).verdict

    def judge_good(path: Path, **options: object) -> str:
        seen = product.run(path, **options)
        return (
            "good: reported"
            if seen.faults
            else "good: quiet"
            if seen.outcome.verdict is Verdict.RAN
            else "good: did not run"
        )

    for line in (folder / "pairs.jsonl").read_text(encoding="utf-8").splitlines():
        pair = json.loads(line)
        bad, good = (program(folder / "pairs" / pair["name"], version) for version in ("bad", "good"))
        tried = GPUS[pair.get("machine")]
        gpus = next(
            (each for each in tried if verdict(bad, each) in FAILURES and verdict(good, each) is Verdict.RAN), None
        )
        if gpus is None:
            options = {"machine": {"mps": "mps", "no-gpu": "cpu"}.get(pair.get("machine"), "cuda")}
            yield pair["name"], "bad: undecided"
        else:
            options = {"gpus": gpus} if gpus else {"machine": "cpu"}
            yield pair["name"], "bad: found" if product.run(bad, **options).faults else "bad: missed"
        yield pair["name"], judge_good(good, **options)
    for path in sorted(folder.glob("quiet/*.py")):
        yield path.stem, judge_good(path, gpus=2)


def main() -> None:
    totals = Counter[str]()
    with Runner() as referee, PretendRunner() as product:
        for folder in sys.argv[1:]:
            for name, result in results(Path(folder).resolve(), referee, product):
                totals[result] += 1
                if result not in ("bad: found", "good: quiet"):
                    print(f"{result}: {name}", flush=True)
    print(dict(sorted(totals.items())))


if __name__ == "__main__":
    main()
