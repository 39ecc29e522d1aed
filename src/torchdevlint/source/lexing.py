"""Tell code from strings and comments without a parser, for any version of the syntax."""

import re
from collections.abc import Iterator

COMMENT = r"\#[^\r\n]*|\\(?:\r\n?|\n)"  # or a line continuation
# Runs are matched whole: the regular expression engine keeps a record for each turn of a group.
STRING = "|".join(
    [
        *(rf"{q}{q}{q}[^{q}\\]*(?:(?:\\.|{q}(?!{q}{q}))[^{q}\\]*)*{q}{q}{q}" for q in "'\""),
        *(rf"{q}[^{q}\\\r\n]*(?:\\(?:\r\n|[^\r]|\r(?!\n))[^{q}\\\r\n]*)*{q}" for q in "'\""),
    ]
)
_NOT_CODE = re.compile(f"{COMMENT}|{STRING}", re.DOTALL)
_STATEMENT = re.compile(r"(?<=\n)(?!(?:else|elif|except|finally)\b)[A-Za-z_@]")


def code_only(text: str) -> str:
    """The text with spaces for its strings, comments and continuations, and \\n for every line end. Offsets stay."""
    return _NOT_CODE.sub(lambda match: " " * len(match[0]), text).replace("\r\n", " \n").replace("\r", "\n")


def batches(code: str, size: int) -> Iterator[tuple[int, int]]:
    """Cut the result of `code_only` into runs of whole top-level statements, each but the last at least `size` long."""
    start = scanned = depth = 0
    decorated = False
    for match in _STATEMENT.finditer(code):
        part, scanned = code[scanned : match.start()], match.start()
        depth += sum(map(part.count, "([{")) - sum(map(part.count, ")]}"))
        if depth == 0:
            if scanned - start >= size and not decorated:
                yield start, scanned
                start = scanned
            decorated = match[0] == "@"
    yield start, len(code)
