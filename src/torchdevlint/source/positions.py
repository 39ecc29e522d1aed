"""Where a fragment's nodes stand in the file. Computed only for fragments that hold a finding."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import libcst as cst
from libcst._nodes.internal import CodegenState

_LAYOUT = frozenset(
    [cst.SimpleWhitespace, cst.ParenthesizedWhitespace, cst.TrailingWhitespace, cst.Newline, cst.EmptyLine, cst.Comma]
)


class _Recorder(CodegenState):
    """Notes offsets as LibCST prints a tree. Its PositionProvider does the same in far more time and memory."""

    def __init__(self, module: cst.Module) -> None:
        super().__init__(module.default_indent, module.default_newline)
        self.spans: dict[cst.CSTNode, tuple[int, int]] = {}
        self._offset = 0
        self._starts: list[int] = []

    def add_indent_tokens(self) -> None:
        for token in self.indent_tokens:
            self.add_token(token)

    def add_token(self, value: str) -> None:
        self._offset += len(value)
        self.tokens.append(value)

    def before_codegen(self, node: cst.CSTNode) -> None:
        self._starts.append(self._offset)

    def after_codegen(self, node: cst.CSTNode) -> None:
        start = self._starts.pop()
        if type(node) not in _LAYOUT and node not in self.spans:
            self.spans[node] = start, self._offset

    @contextmanager
    def record_syntactic_position(
        self, node: cst.CSTNode, *, start_node: cst.CSTNode | None = None, end_node: cst.CSTNode | None = None
    ) -> Iterator[None]:
        start = self._offset
        yield
        self.spans[node] = (
            self.spans[start_node][0] if start_node else start,
            self.spans[end_node][1] if end_node else self._offset,
        )


class Positions:
    def __init__(self, tree: cst.Module, original: str, shift: int) -> None:
        """`original` is the text that was parsed, and `shift` where it starts in the file."""
        recorder = _Recorder(tree)
        tree._codegen(recorder)
        self._spans = recorder.spans
        generated, self._shift = "".join(recorder.tokens), shift
        # LibCST drops or reorders some white space, so the two texts are then aligned on everything else.
        self._ink = None if generated == original else (_inked(generated), _inked(original))

    def offsets(self, node: cst.CSTNode) -> tuple[int, int]:
        """The node's start and end in the file's text, without its own parentheses."""
        start, end = self._spans[node]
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
        return {node.value for node in self._spans if type(node) is cst.Expr}

    @cached_property
    def _formatted_strings(self) -> list[cst.FormattedString]:
        """In the order of their ends."""
        return [node for node in self._spans if type(node) is cst.FormattedString]

    @cached_property
    def _longest_string(self) -> int:
        return max((end - start for start, end in map(self._spans.__getitem__, self._formatted_strings)), default=0)

    def strings_around(self, node: cst.CSTNode) -> list[cst.FormattedString]:
        start, strings = self._spans[node][0], self._formatted_strings
        first, last = (
            bisect_left(strings, end, key=lambda string: self._spans[string][1])
            for end in (start + 1, start + self._longest_string)
        )
        return [string for string in strings[first:last] if self._spans[string][0] < start]


def _inked(text: str) -> array[int]:
    return array("l", (match.start() for match in re.finditer(r"[^\s\\]", text)))
