"""Counts the findings in released wheels."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from benchmarks.workspace import count_lines, read_pins, wheel_sources

from .linters import Lint


def score_noise(pins: Path, lint: Lint, work: Path) -> None:
    all_lines = all_found = 0
    for pin in read_pins(pins):
        folder = wheel_sources(pin, work)
        lines, found = count_lines(folder), lint(folder, ".")
        listing = "".join(f"{path}:{line}: {code} {message}\n" for path, line, code, message in found)
        (work / f"{folder.name}.txt").write_text(listing, encoding="utf-8")
        by_code = dict(sorted(Counter(finding.code for finding in found).items()))
        print(f"{pin}: {len(found)} in {lines:,} lines {by_code}", flush=True)
        all_lines, all_found = all_lines + lines, all_found + len(found)
    print(f"findings per 10,000 lines {all_found / all_lines * 10_000:.2f}")
