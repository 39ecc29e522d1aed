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
        while found := _NEXT.match(text, at):
            start, at = found.span(1)
            end = start + len(token)
            if at == end and found[1] == token:
                break
            if text.startswith(token, start) and not (token.isidentifier() and _WORD_END.match(text, end - 1)):
                break
        else:
            raise ValueError(f"`{token}` is not where the parser saw it")
        self.starts.append(start)
        self.at = end

    def take_raw(self, piece: str) -> None:
        """Inside an f-string, where `#` opens no comment."""
        self.at = self.text.index(piece, self.at) + len(piece)

    def since(self, mark: int) -> tuple[int, int]:
        """From the token that was taken when `starts` had this length."""
        return self.starts[mark] if mark < len(self.starts) else self.at, self.at

    def placed(self, mark: int, made: _I) -> _I:
        made.place(*self.since(mark))
        return made
