"""Draw findings at random for reading, from the wheels and from other projects.

    python -m benchmarks.sample_findings --projects DIR [--seed N] [--safe-fixes]

DIR holds a checkout of each project in manifests/projects.txt. Prints 100 findings, at most 15 of any rule.
With --safe-fixes it draws up to 50 that have a safe fix, and prints their edits.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from .workspace import WHEELS, count_lines, parser_with_work_folder, read_pins, wheel_sources

MOST_OF_ONE_RULE = 15


def findings_in(folder: Path, cache: Path) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "torchdevlint", "--isolated", "--output-format=json", "."]
    environment = os.environ | {"TORCHDEVLINT_CACHE_DIR": str(cache)}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"torchdevlint failed in {folder}:\n{run.stderr[-2000:]}")
    found = [row | {"project": folder.name} for row in json.loads(run.stdout) if row["code"] != "TDL001"]
    print(f"{folder.name}: {len(found)} findings in {count_lines(folder):,} lines", file=sys.stderr)
    return found


def draw(findings: list[dict[str, Any]], count: int, most_of_one_rule: int, seed: int) -> list[dict[str, Any]]:
    drawn, taken = [], Counter[str]()
    for finding in Random(seed).sample(findings, len(findings)):
        taken[finding["code"]] += 1
        if taken[finding["code"]] <= most_of_one_rule:
            drawn.append(finding)
    return drawn[:count]


def main() -> None:
    parser = parser_with_work_folder(__doc__)
    parser.add_argument("--projects", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--safe-fixes", action="store_true")
    options = parser.parse_args()
    folders = [*(wheel_sources(pin, options.work) for pin in read_pins(WHEELS)), *sorted(options.projects.iterdir())]
    findings = [found for folder in folders for found in findings_in(folder, options.work / "cache" / folder.name)]
    if options.safe_fixes:
        findings = [found for found in findings if found["fix"] and found["fix"]["applicability"] == "safe"]
    drawn = draw(findings, *((50, 25) if options.safe_fixes else (100, MOST_OF_ONE_RULE)), options.seed)
    for found in sorted(drawn, key=lambda found: (found["code"], found["project"], found["filename"])):
        detail = json.dumps(found["fix"]["edits"]) if options.safe_fixes else found["message"]
        print(found["code"], found["project"], f"{found['filename']}:{found['location']['row']}", detail, sep="\t")


if __name__ == "__main__":
    main()
