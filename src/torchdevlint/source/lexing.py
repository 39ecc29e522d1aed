"""Tell code from strings and comments without a parser, for any version of the syntax."""

import ast
import contextlib
import re
from collections.abc import Iterator

COMMENT = r"\#[^\r\n]*|\\(?:\r\n?|\n)"  # or a line continuation
# Runs are matched whole: the regular expression engine keeps a record for each turn of a group.
# A string that is never closed matches too, or each quote in it would start the same long search again.
STRING = "|".join(
    [
        *(rf"{q}{q}{q}[^{q}\\]*(?:(?:\\.|{q}(?!{q}{q}))[^{q}\\]*)*(?:{q}{q}{q})?" for q in "'\""),
        *(rf"{q}[^{q}\\\r\n]*(?:\\(?:\r\n|[^\r]|\r(?!\n))[^{q}\\\r\n]*)*{q}?" for q in "'\""),
    ]
)
_NOT_CODE = re.compile(f"{COMMENT}|{STRING}", re.DOTALL)
_STATEMENT = re.compile(r"(?<=\n)(?!(?:else|elif|except|finally)\b)[A-Za-z_@(\[]")
IMPORT = re.compile(r"(?:^|(?<=[;:]))[ \t\f]*((?:from\b[\w. \t]+)?\bimport\b *(?:\([^()]*\)|[^\n;]*))", re.MULTILINE)


def code_only(text: str) -> str:
    """The text with spaces for its strings, comments and continuations, and \\n for every line end. Offsets stay."""
    return _NOT_CODE.sub(lambda match: " " * len(match[0]), text).replace("\r\n", " \n").replace("\r", "\n")


def comments(text: str) -> Iterator[re.Match[str]]:
    return (match for match in _NOT_CODE.finditer(text) if match[0][0] == "#")


def without_prose(text: str) -> str:
    """Without comments, and without the strings in triple quotes that hold no code."""

    def kept(match: re.Match[str]) -> str:
        token, prefix = match[0], text[max(match.start() - 2, 0) : match.start()].lower()
        is_long = token[:3] in ("'''", '"""') and token.endswith(token[:3])
        return " " if token[0] in "#\\" or (is_long and not prefix.rstrip("r").endswith(("f", "t"))) else token

    return _NOT_CODE.sub(kept, text)


def imports(code: str) -> Iterator[ast.Import | ast.ImportFrom]:
    """The import statements in the result of `code_only`."""
    for match in IMPORT.finditer(code):
        statement = match[1].rstrip()
        with contextlib.suppress(SyntaxError, ValueError):
            node = ast.parse(statement).body[0]
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield node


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
