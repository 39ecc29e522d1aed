"""Finds each token in the text while the lowering goes through a tree, at a sixth of the cost of LibCST's positions."""

import re
from typing import TypeVar

from torchdevlint.ir.instructions import Instruction

_I = TypeVar("_I", bound=Instruction)
_NEXT = re.compile(r"(?:[\s\\]+|#[^\r\n]*)*(\w+|.)", re.DOTALL)
_WORD_END = re.compile(r"\w\w")


class Cursor:
    """Names, literals and brackets must be taken in order. Keywords and punctuation between them are passed over."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.at = text, start
        self.starts: list[int] = []  # of the tokens taken so far

    def take(self, token: str) -> None:
        text, at = self.text, self.at
        start = text.find(token, at)
        end = start + len(token)
        if start < 0 or text[at:start].strip(" \n.,=:") or text[end : end + 1].isalpha():  # in a comment or a keyword?
            start = self._search(token)
            end = start + len(token)
        self.starts.append(start)
        self.at = end

    def _search(self, token: str) -> int:
        text, at = self.text, self.at
        while found := _NEXT.match(text, at):
            start, at = found.span(1)
            is_cut = token.isidentifier() and _WORD_END.match(text, start + len(token) - 1)
            if text.startswith(token, start) and not is_cut:
                return start
        raise ValueError(f"`{token}` is not where the parser saw it")

    def take_raw(self, piece: str) -> None:
        """Inside an f-string, where `#` opens no comment."""
        self.at = self.text.index(piece, self.at) + len(piece)

    def since(self, mark: int) -> tuple[int, int]:
        """From the token that was taken when `starts` had this length."""
        return self.starts[mark] if mark < len(self.starts) else self.at, self.at

    def placed(self, mark: int, made: _I) -> _I:
        made.span = made.outer_span = self.since(mark)
        return made
