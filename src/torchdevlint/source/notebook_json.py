"""Finds the cells' source strings in a notebook's JSON, so that a fix rewrites nothing but them."""

import json
import re
from collections.abc import Iterator

from torchdevlint.findings import Edit
from torchdevlint.source.text import split_lines

_PUNCTUATION = re.compile(r"[\s,:]*")
_CHARACTER = re.compile(
    r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.",  # a surrogate pair is one character
    re.DOTALL,
)
_DECODER = json.JSONDecoder()


class NotebookJson:
    """The text must be a valid notebook. Each of its values is known by its range of offsets."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._cells = list(self._children(self._member(text.index("{"), "cells").start))
        self._ensure_ascii = text.isascii()

    def edit(self, cell_number: int, edit: Edit) -> Edit:
        """Translate an edit of one cell's source into an edit of the JSON text."""
        source = self._member(self._cells[cell_number - 1].start, "source")
        one_string = self._text[source.start] == '"'
        strings = [source] if one_string else list(self._children(source.start))

        offsets = []
        for string in strings:
            offsets += [match.start() for match in _CHARACTER.finditer(self._text, string.start + 1, string.stop - 1)]
        offsets.append(strings[-1].stop - 1)

        # Jupyter keeps one string for each line, so a new line closes the string and opens another.
        line_break = "" if one_string else f'"{self._separator(source, strings)}"'
        replacement = "".join(
            json.dumps(line, ensure_ascii=self._ensure_ascii)[1:-1] + (line_break if line.endswith("\n") else "")
            for line in split_lines(edit.replacement)
        )
        return Edit(offsets[edit.start], offsets[edit.end], replacement)

    def _separator(self, source: range, strings: list[range]) -> str:
        if len(strings) > 1:
            return self._text[strings[0].stop : strings[1].start]
        return "," + self._text[source.start + 1 : strings[0].start]

    def _member(self, start: int, name: str) -> range:
        children = list(self._children(start))
        pairs = zip(children[::2], children[1::2], strict=True)
        return {json.loads(self._text[key.start : key.stop]): value for key, value in pairs}[name]

    def _children(self, start: int) -> Iterator[range]:
        """An array's items, or an object's keys and values in turn."""
        position = start + 1
        while True:
            gap = _PUNCTUATION.match(self._text, position)
            assert gap is not None
            if self._text[gap.end()] in "]}":
                return
            position = _DECODER.raw_decode(self._text, gap.end())[1]
            yield range(gap.end(), position)
