"""Undoes one placement at a time in the real programs, and compares `run` with the referee.

Usage: python -m benchmarks.pretend.slips --clones FOLDER --workspace FOLDER [WORD ...]
"""

from __future__ import annotations

import argparse
import ast
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tests.execution.oracle import runner
from tests.execution.oracle.outcome import Outcome, Verdict
from tests.run.server import PretendRunner, Seen
from torchdevlint.findings import wording
from torchdevlint.runtime.trial.journal import Topic, remarks_in

from ..slips.drawing import Slip, parsed, slips_in
from .programs import Program
from .projects import chosen_programs

NOT_A_CRASH = ("loss-not-detached", "no-map-location")


def slips_in_code_that_ran(root: Path, seen: Seen) -> Iterator[Slip]:
    ran = remarks_in(seen.entries, Topic.RAN)
    for file in sorted({remark.text for remark in ran if Path(remark.text).is_relative_to(root)}):
        source, started = Path(file).read_bytes(), {remark.line for remark in ran if remark.text == file}
        functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
        idle = [each for each in functions if min(node.lineno for node in [each, *each.decorator_list]) not in started]
        for slip in slips_in(file, source):
            is_idle = any(each.lineno <= slip.line <= each.end_lineno for each in idle)
            if slip.kind not in NOT_A_CRASH and not is_idle and parsed(slip.applied(source)):
                yield slip


def right_lines(slip: Slip, source: bytes) -> set[int]:
    """Those of the edited statement, and of the statements that bind what it moved. This reads the source alone."""
    statements = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
    edited = [node for node in statements if node.lineno <= slip.line <= node.end_lineno][-1]
    lines = set(range(edited.lineno, edited.end_lineno + 1))
    moved = {
        ast.unparse(node)
        for node in ast.walk(ast.parse(slip.replacement))
        if isinstance(node, ast.Name | ast.Attribute)
    }
    for node in statements:
        targets = getattr(node, "targets", [node.target] if isinstance(node, ast.For) else [])
        bound = {
            ast.unparse(each)
            for target in targets
            for each in ast.walk(target)
            if isinstance(getattr(each, "ctx", None), ast.Store)
        }
        if bound & moved:
            lines.update(range(node.lineno, (node.iter if isinstance(node, ast.For) else node).end_lineno + 1))
    return lines


def route_of_the_stray(seen: Seen) -> list[tuple[str, int]]:
    """Of the first fault that raises: the steps before those of the other operand."""
    fault = next(fault for fault in seen.faults if fault.raises)
    steps = [
        step for step in fault.finding.steps if not step.note.startswith((wording.OTHER_SET_HERE, wording.MEET_HERE))
    ]
    return [(step.path, step.span.line) for step in steps]


def main() -> None:
    arguments, programs = chosen_programs(argparse.ArgumentParser(description=__doc__))
    os.environ["WANDB_MODE"] = "disabled"
    totals, tried = Counter[str](), set[Slip]()
    for program in programs:
        root = program.prepare(arguments.clones, arguments.workspace)
        os.environ["PYTHONPATH"] = str(root) if program.is_package else ""
        with runner.Runner() as referee, PretendRunner() as product:
            measure(program, root, referee, product, tried, totals)
    print(dict(totals))


def measure(
    program: Program, root: Path, referee: runner.Runner, product: PretendRunner, tried: set[Slip], totals: Counter[str]
) -> None:
    folder, (name, *words) = root / program.folder, program.words
    script = folder / name

    def judged() -> Outcome:
        return referee.run(runner.Program(script.read_text(), str(script), tuple(words)), gpus=1, folder=folder)

    if not script.is_file() or (outcome := judged()).verdict is not Verdict.RAN:
        print(
            f"{program.repository} {name}: the referee cannot run it",
            script.is_file() and outcome.error[:100],
            flush=True,
        )
        return
    for slip in slips_in_code_that_ran(root, product.run(script, *words, folder=folder)):
        if slip in tried:
            continue
        file = Path(slip.path)
        source = file.read_bytes()
        file.write_bytes(slip.applied(source))
        try:
            verdict, seen = judged().verdict, product.run(script, *words, folder=folder)
        finally:
            file.write_bytes(source)
        is_found, result, route = any(fault.raises for fault in seen.faults), "harmless", []
        if verdict is Verdict.DEVICE_ERROR:
            tried.add(slip)
            route = route_of_the_stray(seen) if is_found else []
            is_right = any(path == slip.path and line in right_lines(slip, source) for path, line in route)
            result = "missed" if not is_found else "found, at its birth" if is_right else "found, born elsewhere"
        elif verdict is not Verdict.RAN:
            result = "undecided"
        elif is_found:
            result = "false"
        totals[result] += 1
        shown = [f"{Path(path).name}:{line}" for path, line in route]
        place = f"{file.relative_to(root.parent)}:{slip.line}"
        print(f"{result}: {place} {slip.kind} {shown}, {len(seen.faults)} found {seen.outcome.error[:80]}", flush=True)


if __name__ == "__main__":
    main()
