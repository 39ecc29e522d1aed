"""Draws a seeded sample of the slips that a project allows."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from .edits import Kind, edits

NOT_PRODUCT = re.compile(r"(^|/)(tests?|docs?|third_party|setup\.py|test_\w+\.py|\w+_test\.py)(/|$)")


class Slip(NamedTuple):
    kind: Kind
    path: str
    line: int
    start: int  # byte offsets
    end: int
    replacement: str

    def applied(self, source: bytes) -> bytes:
        """Later lines keep their numbers, or their old findings would count as new."""
        lost_lines = source.count(b"\n", self.start, self.end) - self.replacement.count("\n")
        rest_of_line, newline, later = source[self.end :].partition(b"\n")
        return source[: self.start] + self.replacement.encode() + rest_of_line + b"\n" * lost_lines + newline + later


def parsed(source: bytes) -> ast.Module | None:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):
        return None


def slips_in(path: str, source: bytes) -> Iterator[Slip]:
    if not (tree := parsed(source)):
        return
    line_starts = [0, *(match.end() for match in re.finditer(b"\n", source))]
    for kind, node, replacement in edits(tree):
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = line_starts[node.lineno - 1] + node.col_offset
        end = line_starts[node.end_lineno - 1] + node.end_col_offset
        yield Slip(kind, path, node.lineno, start, end, replacement)


def draw(folder: Path, *, each: int, seed: int, kinds: Collection[Kind]) -> list[Slip]:
    """Shuffles all kinds together, so that a kind's slips are the same whichever others are asked for."""
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.py"))
    sources = {path: (folder / path).read_bytes() for path in paths if not NOT_PRODUCT.search(path)}
    slips = [slip for path, source in sources.items() for slip in slips_in(path, source)]
    Random(seed).shuffle(slips)
    drawn, taken = [], Counter[Kind]()
    for slip in slips:
        if slip.kind in kinds and taken[slip.kind] < each and parsed(slip.applied(sources[slip.path])):
            taken[slip.kind] += 1
            drawn.append(slip)
    return drawn
