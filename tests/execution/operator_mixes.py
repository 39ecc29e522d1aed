"""Run as a module: tries every row of the operator table in every mix of places, and prints what contradicts it.

The generator moves one operand at a time; this takes the whole product, and reads the committed table.
The argument, 1 or 2, picks the mixes that need just that many GPUs.
"""

import itertools
import json
import re
import sys
import warnings

from torchdevlint.semantics.operator_table import OPERATORS

from .oracle import machine
from .oracle.outcome import Verdict

MOST_OPERANDS_VARIED = 3


def is_excused(operator, trial):
    if operator.key.endswith((".where", ".hinge_embedding_loss")):
        # `where` also fetches a 0-dim operand from another GPU, which no class can say.
        on_gpus = [place for _, place in trial.operands if place.device != "cpu"]
        return len({place.device for place in on_gpus}) > 1 and any(place.zero_dim for place in on_gpus)
    # The oracle lacks the check of `sorter`, which is inside the CUDA kernel.
    return any(name == "sorter" and place.device != "cpu" for name, place in trial.operands)


def contradictions(gpus):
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
                if placement.gpus_needed(mix) != gpus:
                    continue
                chosen = dict.fromkeys(call.owners, mix[0]) | dict(zip(varied, mix, strict=True))
                trial = placement.try_places(call, chosen)
                common = placement.common_devices(classes, trial)
                failures_predicted += len(common) > 1
                if trial.verdict is not Verdict.RAN or is_excused(operator, trial):
                    continue
                if len(common) > 1:
                    found.append(f"{operator.key} runs with {trial.operands}")
                elif common and trial.result_devices != common:
                    found.append(f"{operator.key} gives {set(trial.result_devices)} for {trial.operands}")
    return {"contradictions": found, "failures_predicted": failures_predicted}


if __name__ == "__main__":
    machine.start()
    warnings.simplefilter("ignore")
    print(json.dumps(contradictions(int(sys.argv[1]))))
