"""Lint, fix and run many generated programs. Needs torch, and two GPUs or the means for pretend ones.

    python -m benchmarks.generated_programs [--count N] [--first SEED]

Prints each program with a false error, a harmful safe fix or a crash of ours, then the share of the crashing
programs that we report. Exits 1 if there was any such program.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from random import Random

from tests.execution.generated.judging import judge, numbered
from tests.execution.generated.programs import generate
from tests.execution.oracle import machine
from tests.execution.oracle.runner import Runner

PROGRAMS_PER_FORK = 100
OFFENCES = ("false error", "harmful safe fix", "crash", "faulty program")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first program")
    parser.add_argument("--show-missed", action="store_true", help="also print crashing programs without a finding")
    options = parser.parse_args()
    try:
        if machine.gpu_count() < 2:
            sys.exit("cannot run the programs: they need two GPUs")
    except machine.NoMachineError as error:
        sys.exit(f"cannot run the programs: {error}")
    seeds, tally = range(options.first, options.first + options.count), Counter[str]()
    with Runner() as runner:
        for start in range(0, len(seeds), PROGRAMS_PER_FORK):
            programs = {seed: generate(Random(seed)) for seed in seeds[start : start + PROGRAMS_PER_FORK]}
            for seed, judgement in zip(programs, judge(runner, list(programs.values())), strict=True):
                is_missed = judgement.crashes and not judgement.is_reported
                tally.update(crashing=judgement.crashes, missed=is_missed, fixed=judgement.is_fixed)
                tally.update({offence.partition(":")[0] for offence in judgement.offences})
                if judgement.offences or (is_missed and options.show_missed):
                    notes = judgement.offences[:1] or ["missed"]
                    print(f"--- seed {seed}", numbered(programs[seed].text), *notes, sep="\n", flush=True)
    caught = tally["crashing"] - tally["missed"]
    print(f"{len(seeds)} programs, {tally['crashing']} crash on some path, {tally['fixed']} get a safe fix")
    print(f"reported {caught} of those that crash ({caught / max(tally['crashing'], 1):.1%})")
    print(", ".join(f"{offence}: {tally[offence]}" for offence in OFFENCES))
    return int(any(tally[offence] for offence in OFFENCES))


if __name__ == "__main__":
    sys.exit(main())
