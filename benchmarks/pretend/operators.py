"""Tries each row of the operator table in every mix of places, on the referee and on the product's pretend GPU.

Usage: python -m benchmarks.pretend.operators
"""

from __future__ import annotations

import itertools
import json
import subprocess
import sys
import tempfile
import warnings

from tests.execution.oracle import machine
from tests.execution.oracle.outcome import Verdict
from torchdevlint.runtime.joining import join
from torchdevlint.runtime.trial.plan import Plan
from torchdevlint.semantics.operator_table import OPERATORS

MOST_OPERANDS_VARIED = 3
DECIDED = (Verdict.RAN.value, Verdict.DEVICE_ERROR.value)
Results = dict[str, dict[str, tuple[str, list[str]]]]  # by row and mix: the verdict, and the results' devices


def try_all_rows() -> Results:
    from tools.operators import placement
    from tools.operators.samples import working_calls
    from tools.operators.signatures import operators

    places = (placement.GPU, placement.CPU, placement.SECOND_GPU, placement.GPU_SCALAR, placement.CPU_SCALAR)
    results: Results = {}
    for operator in (each for each in operators() if each.key in OPERATORS):
        trials = results[operator.key] = {}
        calls = [call for call in working_calls(operator) if "out" not in call.owners.values()]
        for call in sorted(calls, key=lambda call: len(call.owners))[-1:]:
            varied = list(call.owners)[:MOST_OPERANDS_VARIED]
            for mix in itertools.product(places, repeat=len(varied)):
                trial = placement.try_places(
                    call, dict.fromkeys(call.owners, mix[0]) | dict(zip(varied, mix, strict=True))
                )
                shown = ", ".join(f"{name} {place.device}{' 0-dim' * place.zero_dim}" for name, place in trial.operands)
                trials[shown] = (trial.verdict.value, sorted(trial.result_devices))
    return results


def differences(expected: Results, found: Results) -> dict[str, list[str]]:
    """By row. A mix that fails for another reason, such as its shapes, decides nothing."""
    return {
        row: [
            f"{mix}: referee {outcome}, run {found[row][mix]}"
            for mix, outcome in trials.items()
            if outcome[0] in DECIDED and mix in found.get(row, {}) and found[row][mix] != outcome
            if outcome[0] == Verdict.RAN.value or found[row][mix][0] in DECIDED
        ]
        for row, trials in expected.items()
        if any(outcome[0] in DECIDED for outcome in trials.values())
    }


def main() -> None:
    warnings.simplefilter("ignore")
    if sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            machine.start() if sys.argv[1] == "referee" else join(Plan(folder, gpus=2, fail_fast=True))
            print(json.dumps(try_all_rows()))
        return
    command = [sys.executable, "-m", __spec__.name]
    sides = [subprocess.Popen([*command, side], stdout=subprocess.PIPE) for side in ("referee", "run")]
    expected, found = (json.loads(side.communicate()[0].splitlines()[-1]) for side in sides)
    rows = differences(expected, found)
    for row, mixes in rows.items():
        if mixes:
            print(f"{row} ({len(mixes)} of {len(expected[row])}): {mixes[0]}")
    agreeing, tried = sum(not mixes for mixes in rows.values()), sum(len(expected[row]) for row in rows)
    print(f"{agreeing} of {len(rows)} rows agree in every mix ({agreeing / len(rows):.1%}); {tried} mixes")


if __name__ == "__main__":
    main()
