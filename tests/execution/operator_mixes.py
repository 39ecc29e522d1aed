"""Run as a module: tries every row of the operator table in every mix of places, and prints what contradicts it.

The generator moves one operand at a time; this takes the whole product, and reads the committed table.
"""

import itertools
import json
import re
import warnings

from torchdevlint.semantics.operator_table import OPERATORS

from .oracle import machine
from .oracle.outcome import Verdict

MOST_OPERANDS_VARIED = 3


def contradictions():
    from tools.operators import placement
    from tools.operators.samples import working_calls
    from tools.operators.signatures import operators

    places = (placement.GPU, placement.CPU, placement.SECOND_GPU, placement.GPU_SCALAR, placement.CPU_SCALAR)
    found, failures_predicted = [], 0
    for operator in operators():
        classes = dict(re.findall(r"(\w+):([se])", OPERATORS.get(operator.key, "")))
        if not classes:
            continue
        calls = [call for call in working_calls(operator) if "out" not in call.owners.values()]
        for call in sorted(calls, key=lambda call: len(call.owners))[-1:]:
            varied = list(call.owners)[:MOST_OPERANDS_VARIED]
            for mix in itertools.product(places, repeat=len(varied)):
                chosen = dict.fromkeys(call.owners, mix[0]) | dict(zip(varied, mix, strict=True))
                trial = placement.try_places(call, chosen)
                common = placement.common_devices(classes, trial)
                failures_predicted += len(common) > 1
                if trial.verdict is Verdict.RAN and len(common) > 1:
                    found.append(f"{operator.key} runs with {trial.operands}")
                elif trial.verdict is Verdict.RAN and common and trial.result_devices != common:
                    found.append(f"{operator.key} gives {set(trial.result_devices)} for {trial.operands}")
    return {"contradictions": found, "failures_predicted": failures_predicted}


if __name__ == "__main__":
    machine.start()
    warnings.simplefilter("ignore")
    print(json.dumps(contradictions()))
