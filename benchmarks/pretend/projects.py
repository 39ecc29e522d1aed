"""Runs real training programs, unchanged, with `torchdevlint run`. Their libraries must be installed.

Usage: python -m benchmarks.pretend.projects --clones FOLDER --workspace FOLDER [WORD ...]
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

from ..clones import require
from .programs import PROGRAMS, Program


def chosen_programs(parser: argparse.ArgumentParser) -> tuple[argparse.Namespace, list[Program]]:
    parser.add_argument("--clones", type=Path, required=True)
    parser.add_argument("--workspace", type=Path, required=True)
    parser.add_argument("words", nargs="*", help="only the programs whose name or command has one of these")
    arguments = parser.parse_args()
    programs = [each for each in PROGRAMS if any(word in str(each[:3]) for word in arguments.words or [""])]
    require((each.repository for each in programs), arguments.clones)
    return arguments, programs


def contents(root: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns if path.is_file() else 0 for path in root.rglob("*")}


def main() -> None:
    arguments, programs = chosen_programs(argparse.ArgumentParser(description=__doc__))
    for number, program in enumerate(programs):
        root = program.prepare(arguments.clones, arguments.workspace)
        before, start = contents(root), time.monotonic()
        command = [sys.executable, "-B", "-m", "torchdevlint", "run", "--isolated", "--output-format=concise"]
        environment = {"PYTHONPATH": str(root) if program.is_package else "", "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(
            [*command, *program.options.split(), *program.words],
            cwd=root / program.folder,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        log = arguments.workspace / f"{root.name}-{number}.log"
        log.write_text(done.stdout)
        changed = sorted(str(path.relative_to(root)) for path, _ in contents(root).items() - before.items())
        name, seconds = f"{program.repository} {program.folder} {program.words[0]}", time.monotonic() - start
        print(f"{name}: status {done.returncode}, {seconds:.0f} s, {log.name}")
        notable = [
            line for line in done.stdout.splitlines() if " TDL" in line or line.startswith(("error:", "note: the pro"))
        ]
        print(
            "".join(f"    {line}\n" for line in [*notable, *(f"changed: {path}" for path in changed)]),
            end="",
            flush=True,
        )


if __name__ == "__main__":
    main()
