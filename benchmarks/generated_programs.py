"""Lint, fix and run many generated programs. Needs torch, and two GPUs or the means for pretend ones.

    python -m benchmarks.generated_programs [--count N] [--hazards N] [--family CODE] [--first SEED]

General programs mix devices freely. Hazards are written to tempt one rule's fix, and may have two files.
Prints each program with a false error, a harmful safe fix or a crash of ours, then the share of the crashing
general programs that we report and the harmful fixes of each rule. Exits 1 if there was any such program.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random

from tests.execution.generated.hazards import FAMILIES, generate_hazard
from tests.execution.generated.judging import Judgement, judge, listing
from tests.execution.generated.programs import Generated, generate
from tests.execution.oracle import machine
from tests.execution.oracle.runner import Runner

PROGRAMS_PER_FORK = 100
OFFENCES = ("false error", "harmful safe fix", "crash", "faulty program")


def trial(
    runner: Runner, name: str, write: Callable[[Random], Generated], seeds: range, *, show_missed: bool = False
) -> list[Judgement]:
    judgements = []
    for start in range(0, len(seeds), PROGRAMS_PER_FORK):
        programs = {seed: write(Random(seed)) for seed in seeds[start : start + PROGRAMS_PER_FORK]}
        for seed, judgement in zip(programs, judge(runner, list(programs.values())), strict=True):
            judgements.append(judgement)
            if judgement.offences or (show_missed and judgement.crashes and not judgement.is_reported):
                notes = judgement.offences[:1] or ["missed"]
                print(f"--- {name} seed {seed}", listing(programs[seed]), *notes, sep="\n", flush=True)
    return judgements


def print_totals(name: str, judgements: list[Judgement]) -> None:
    crashing, fixed = sum(each.crashes for each in judgements), sum(each.is_fixed for each in judgements)
    print(f"{len(judgements)} {name}, {crashing} crash on some path, {fixed} get a safe fix")


def print_rules(judgements: list[Judgement]) -> None:
    """Counts programs. One that several rules fix counts for each, and as harmed only for those at fault."""
    print(f"{'rule':6} {'fixed':>7} {'cured':>7} {'harmed':>7}")
    for code in sorted({*FAMILIES, *(code for each in judgements for code in each.fixed_codes)}):
        fixed = [each for each in judgements if code in each.fixed_codes]
        cured, harmed = sum(each.is_cured for each in fixed), sum(code in each.harmful_codes for each in fixed)
        print(f"{code:6} {len(fixed):7} {cured:7} {harmed:7}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=10_000, help="the number of general programs")
    parser.add_argument("--hazards", type=int, help="the number in each family; by default a twentieth of --count")
    parser.add_argument("--family", action="append", choices=FAMILIES, help="only this family of hazards; repeatable")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first program of each kind")
    parser.add_argument("--show-missed", action="store_true", help="also print crashing programs without a finding")
    options = parser.parse_args()
    try:
        if machine.gpu_count() < 2:
            sys.exit("cannot run the programs: they need two GPUs")
    except machine.NoMachineError as error:
        sys.exit(f"cannot run the programs: {error}")
    first, per_family = options.first, options.count // 20 if options.hazards is None else options.hazards
    with Runner() as runner:
        general = trial(
            runner, "general", generate, range(first, first + options.count), show_missed=options.show_missed
        )
        hazards = []
        for family in options.family or FAMILIES:
            hazards += trial(runner, family, partial(generate_hazard, family=family), range(first, first + per_family))
    if general:
        reported = [each.is_reported for each in general if each.crashes]
        print_totals("programs", general)
        print(f"reported {sum(reported)} of those that crash ({sum(reported) / max(len(reported), 1):.1%})")
    print_totals("hazards", hazards)
    print_rules(general + hazards)
    tally = Counter(kind for each in general + hazards for kind in {text.partition(":")[0] for text in each.offences})
    print(", ".join(f"{offence}: {tally[offence]}" for offence in OFFENCES))
    return int(any(tally[offence] for offence in OFFENCES))


if __name__ == "__main__":
    sys.exit(main())
