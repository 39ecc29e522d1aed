"""Decides whether findings catch a labelled bug."""

from __future__ import annotations

import ast
import json
from collections import Counter
from pathlib import Path
from typing import Any

from .linters import Finding

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def labelled_lines(path: Path, ranges: list[list[int]]) -> set[int]:
    """The ranges, widened to the whole of each simple statement that they touch."""
    lines = {number for first, last in ranges for number in range(first, last + 1)}
    spans = [
        set(range(node.lineno, (node.end_lineno or node.lineno) + 1))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.stmt) and not hasattr(node, "body")
    ]
    return lines.union(*(span for span in spans if span & lines))


def codes_on_label(found: list[Finding], path: Path, ranges: list[list[int]]) -> set[str]:
    lines = labelled_lines(path, ranges)
    return {finding.code for finding in found if finding.path == path.resolve() and finding.line in lines}


def cured(codes: set[str], before: list[Finding], after: list[Finding]) -> set[str]:
    """Those of `codes` that the corrected version has fewer of."""
    return codes & set(Counter(finding.code for finding in before) - Counter(finding.code for finding in after))
