"""Apply every fix to copies of released wheels: each file must still compile, and a second run must change nothing.

python -m benchmarks.fix_wheels [PACKAGE ...] [--diffs DIR]
"""

from __future__ import annotations

import difflib
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

from .workspace import WHEELS, parser_with_work_folder, read_pins, wheel_sources

FIX_EVERYTHING = ["--isolated", "--select=ALL", "--fix", "--unsafe-fixes", "--output-format=concise"]

Sources = dict[str, bytes]


def read_sources(folder: Path) -> Sources:
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*.py"))}


def compiles(source: bytes) -> bool:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source, "fixed", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True


def fix_in_place(folder: Path, faults: list[str]) -> Sources:
    command = [sys.executable, "-m", "torchdevlint", *FIX_EVERYTHING, "."]
    # The second run checks again only the files that changed, or whose imports did.
    environment = os.environ | {"TORCHDEVLINT_CACHE_DIR": str(folder.parent / "cache")}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if run.returncode not in (0, 1) or "Traceback (most recent" in run.stderr:
        faults.append(f"exit status {run.returncode}:\n{run.stderr[-2000:]}")
    return read_sources(folder)


def diff(name: str, before: bytes, after: bytes) -> bytes:
    lines = (before.splitlines(True), after.splitlines(True))
    return b"".join(difflib.diff_bytes(difflib.unified_diff, *lines, name.encode(), name.encode()))


def check_wheel(folder: Path, diffs: Path | None) -> bool:
    faults: list[str] = []
    original = read_sources(folder)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch) / folder.name))
        first, second = fix_in_place(copy, faults), fix_in_place(copy, faults)
    changed = [name for name in original if first[name] != original[name]]
    # A file in syntax newer than this Python did not compile before either.
    faults += [
        f"{name} no longer compiles" for name in changed if not compiles(first[name]) and compiles(original[name])
    ]
    faults += [f"{name} changed again in the second run" for name in original if second[name] != first[name]]
    if diffs:
        diffs.mkdir(parents=True, exist_ok=True)
        (diffs / f"{folder.name}.diff").write_bytes(b"".join(diff(n, original[n], first[n]) for n in changed))
    print(f"{folder.name}: {len(changed)} of {len(original)} files fixed, {len(faults)} faults", *faults, sep="\n  ")
    sys.stdout.flush()
    return not faults


def main() -> int:
    parser = parser_with_work_folder(__doc__)
    pins = {pin.partition("==")[0]: pin for pin in read_pins(WHEELS)}
    parser.add_argument("packages", nargs="*", metavar="PACKAGE", help=f"default: {', '.join(pins)}")
    parser.add_argument("--diffs", type=Path, help="keep each wheel's diff in this folder")
    options = parser.parse_args()
    if unknown := set(options.packages) - pins.keys():
        parser.error(f"{min(unknown)} is not in {WHEELS.name}")
    passed = [check_wheel(wheel_sources(pins[name], options.work), options.diffs) for name in options.packages or pins]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
