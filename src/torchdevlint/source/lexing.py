"""Tell code from strings and comments without a parser, for any version of the syntax."""

import re

COMMENT = r"\#[^\r\n]*|\\(?:\r\n?|\n)"  # or a line continuation
# Runs are matched whole: the regular expression engine keeps a record for each turn of a group.
STRING = "|".join(
    [
        *(rf"{q}{q}{q}[^{q}\\]*(?:(?:\\.|{q}(?!{q}{q}))[^{q}\\]*)*{q}{q}{q}" for q in "'\""),
        *(rf"{q}[^{q}\\\r\n]*(?:\\(?:\r\n|[^\r]|\r(?!\n))[^{q}\\\r\n]*)*{q}" for q in "'\""),
    ]
)
_NOT_CODE = re.compile(f"{COMMENT}|{STRING}", re.DOTALL)


def code_only(text: str) -> str:
    """The text with spaces for its strings, comments and continuations, and \\n for every line end. Offsets stay."""
    return _NOT_CODE.sub(lambda match: " " * len(match[0]), text).replace("\r\n", " \n").replace("\r", "\n")
