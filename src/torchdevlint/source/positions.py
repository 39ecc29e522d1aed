"""Where a fragment's nodes stand in the file. Computed only for fragments that hold a finding."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from typing import TYPE_CHECKING

import libcst as cst
from libcst.metadata import CodePosition, MetadataWrapper, PositionProvider

if TYPE_CHECKING:
    from torchdevlint.source.outline import Fragment


class Positions:
    def __init__(self, fragment: Fragment) -> None:
        self._ranges = MetadataWrapper(fragment.tree, unsafe_skip_copy=True).resolve(PositionProvider)
        generated, original = fragment.tree.code, fragment.parsed_text
        self._line_starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", generated))]
        self._shift = fragment.start - len(fragment.prefix)
        # LibCST drops or reorders some white space, so the two texts are then aligned on everything else.
        self._ink = None if generated == original else (_inked(generated), _inked(original))

    def offsets(self, node: cst.CSTNode) -> tuple[int, int]:
        """The node's start and end in the file's text, without its own parentheses."""
        found = self._ranges[node]
        start, end = self._offset(found.start), self._offset(found.end)
        if self._ink:
            generated, original = self._ink
            start, end = original[bisect_left(generated, start)], original[bisect_left(generated, end) - 1] + 1
        return start + self._shift, end + self._shift

    def outer_offsets(self, node: cst.CSTNode) -> tuple[int, int]:
        """The same, with its parentheses."""
        if isinstance(node, cst.BaseExpression) and node.lpar:
            return self.offsets(node.lpar[0])[0], self.offsets(node.rpar[-1])[1]
        return self.offsets(node)

    @cached_property
    def bare_expressions(self) -> set[cst.CSTNode]:
        """The expressions that are statements of their own."""
        return {node.value for node in self._ranges if isinstance(node, cst.Expr)}

    @cached_property
    def _formatted_strings(self) -> list[cst.FormattedString]:
        return [node for node in self._ranges if isinstance(node, cst.FormattedString)]

    def strings_around(self, node: cst.CSTNode) -> list[cst.FormattedString]:
        start = self.offsets(node)[0]
        return [string for string in self._formatted_strings if (span := self.offsets(string))[0] < start < span[1]]

    def _offset(self, position: CodePosition) -> int:
        return self._line_starts[position.line - 1] + position.column


def _inked(text: str) -> list[int]:
    return [match.start() for match in re.finditer(r"[^\s\\]", text)]
