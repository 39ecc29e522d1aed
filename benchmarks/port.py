"""Port whole projects: how many placements on CUDA are left, what breaks, and how long it takes beside a check.

    python -m benchmarks.port MANIFEST --clones DIR

Placements are counted with `ast` alone, apart from the port's own reading. The ported copies stay in the work folder.
Exits 1 when a project gains an undefined name or a syntax error, or changes in a second run.
"""

from __future__ import annotations

import ast
import contextlib
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from . import clones
from .workspace import parser_with_work_folder

OURS = [sys.executable, "-m", "torchdevlint", "--isolated", "--no-cache", "--jobs=1", "--output-format=concise"]
NAME_ERRORS = [sys.executable, "-m", "flake8", "--isolated", "--select=F821,F823,E999"]
PLACEMENT = re.compile(r"\w+\.cuda\.\w+Tensor")
CUDA_NAME = re.compile(r"(torch\.device\()?f?'cuda[^' ]*'\)?")


def is_placement(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute):
        return PLACEMENT.fullmatch(ast.unparse(node)) is not None
    if not isinstance(node, ast.Call):
        return False
    method = getattr(node.func, "attr", "")
    devices = [each.value for each in node.keywords if each.arg == "device"] + node.args[: method == "to"]
    return method == "cuda" or any(CUDA_NAME.fullmatch(ast.unparse(device)) for device in devices)


def placements(folder: Path) -> int:
    count = 0
    for path in folder.rglob("*.py"):
        with contextlib.suppress(SyntaxError):
            count += sum(map(is_placement, ast.walk(ast.parse(path.read_bytes()))))
    return count


def run(command: list[str], folder: Path) -> tuple[int, float]:
    """The lines of output, and the seconds."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(f"{folder.name}: {done.stderr}")
    return len(done.stdout.splitlines()), time.perf_counter() - start


def measure(folder: Path) -> dict[str, float]:
    before, errors, (_, check_time) = placements(folder), run(NAME_ERRORS, folder)[0], run(OURS, folder)
    listed, port_time = run([*OURS, "--port"], folder)
    return {
        "placements": before,
        "left": placements(folder),
        "listed": listed,
        "new errors": max(run(NAME_ERRORS, folder)[0] - errors, 0),
        "unsettled": bool(run([*OURS, "--port", "--diff"], folder)[0]),
        "check s": check_time,
        "port s": port_time,
    }


def main() -> int:
    parser = parser_with_work_folder(__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--clones", type=Path, required=True)
    options = parser.parse_args()
    commits = clones.read_commits(options.manifest)
    clones.require((repository for repository, _ in commits), options.clones)
    rows, total = {}, Counter[str]()
    for repository, commit in commits:
        folder = options.work / "ported" / repository.replace("/", "+")
        shutil.rmtree(folder, ignore_errors=True)
        rows[repository] = measure(clones.unpack(repository, commit, options.clones.resolve(), folder))
        total.update(rows[repository])
    for name, row in (*rows.items(), ("all", total)):
        print(f"{name}: " + ", ".join(f"{title} {round(value, 1)}" for title, value in row.items()))
    return int(bool(total["new errors"] or total["unsettled"]))


if __name__ == "__main__":
    sys.exit(main())
