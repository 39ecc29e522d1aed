"""Runs a linter and reads its findings."""

from __future__ import annotations

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks import peers

Item = TypeVar("Item")
Result = TypeVar("Result")
CONCISE_LINE = re.compile(r"^(\S.*?):(\d+):\d+: ([A-Za-z][\w-]*):? (.*)$", re.MULTILINE)


class Finding(NamedTuple):
    path: Path
    line: int
    code: str
    message: str
    has_safe_fix: bool = False  # only our JSON says


Lint = Callable[[Path, str], list[Finding]]  # the working directory, and the path to check in it


def read_concise(output: str, folder: Path) -> list[Finding]:
    rows = CONCISE_LINE.findall(output)
    return [Finding((folder / path).resolve(), int(line), code, message) for path, line, code, message in rows]


def read_preflight_json(output: str, folder: Path) -> list[Finding]:
    rows = json.loads(output)["diagnostics"] if output.strip() else []
    return [Finding((folder / row["path"]).resolve(), row["line"], row["code"], row["message"]) for row in rows]


def read_our_json(output: str, folder: Path) -> list[Finding]:
    return [
        Finding(
            (folder / row["filename"]).resolve(),
            row["location"]["row"],
            row["code"],
            row["message"],
            (row["fix"] or {}).get("applicability") == "safe",
        )
        for row in json.loads(output or "[]")
    ]


def add_linter_option(parser: argparse.ArgumentParser, ours: str) -> None:
    parser.add_argument(
        "--linter",
        default=ours,
        help=f"{', '.join(peers.VERSIONS)}, or any command that takes a path and prints "
        "`path:line:column: CODE message` (default: torchdevlint)",
    )


def linter(name_or_command: str, work: Path) -> Lint:
    is_peer = name_or_command in peers.VERSIONS
    command = peers.command(name_or_command, work) if is_peer else shlex.split(name_or_command)
    read = read_preflight_json if name_or_command == "torch-preflight" else read_concise
    read = read_our_json if "--output-format=json" in command else read

    def lint(folder: Path, target: str) -> list[Finding]:
        run = subprocess.run([*command, target], cwd=folder, capture_output=True, text=True, timeout=3600)
        found = read(run.stdout, folder)
        if "Traceback (most recent" in run.stderr or run.returncode not in (0, 1) or (run.returncode and not found):
            complaint = f"the linter failed on {folder / target}, status {run.returncode}:\n{run.stderr[-2000:]}"
            if not is_peer:
                sys.exit(complaint)
            print(complaint, file=sys.stderr)  # it counts as a miss, and the other files are still scored
        return found

    return lint


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))
