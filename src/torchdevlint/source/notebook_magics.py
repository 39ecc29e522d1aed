"""Turns a cell's IPython syntax into Python of the same length, so that every position stays valid."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

_REST_OF_LINE = r"(?:\\(?:\r\n?|\n)|[^\r\n])*"
_CELL_MAGIC = re.compile(r"(?:\s*#[^\r\n]*[\r\n])*\s*(?P<line>%%(?P<name>\w*)[^\r\n]*)")
_RUNS_BODY_IN_KERNEL = frozenset({"capture", "debug", "memit", "prun", "time", "timeit"})
_COMMANDS = "cat|cd|conda|cp|env|load_ext|ls|mamba|matplotlib|mkdir|mv|pip|pip3|pwd|rm|run|uv"
_MAGIC = re.compile(
    r"[ \t\f]*(?:"
    rf"(?P<timer>%time[ \t]+)(?P<timed>{_REST_OF_LINE})"
    rf"|(?P<escape>[%!?]{_REST_OF_LINE})"
    rf"|[\w.,()\[\] \t]+=[ \t]*(?P<assigned>(?:!|%\w){_REST_OF_LINE})"
    r"|(?P<help>[\w.*\[\]]+\?\??)[ \t]*(?![^\r\n])"
    # IPython runs `pip install x` without its `%`. A name followed by such an argument is never Python.
    rf"|(?P<command>(?:{_COMMANDS})[ \t]+(?!(?:and|or|if|in|is|not)\b)(?:[\w~$'\"]|[-./]\S){_REST_OF_LINE})"
    r")"
)
_TOKEN = re.compile(
    r"""
      \#[^\r\n]*
    | \"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?'''
    | "(?:\\\r\n|\\.|[^\\"\r\n])*" | '(?:\\\r\n|\\.|[^\\'\r\n])*'
    | \\(?:\r\n?|\n)
    | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<newline>\r\n?|\n)
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_LINE_END = re.compile(r"[^\r\n]")


class MaskedCell(NamedTuple):
    text: str
    magics: tuple[tuple[int, int], ...]  # ranges that are not what the user wrote, and that no fix may touch


def mask_magics(source: str, parses: Callable[[str], bool]) -> MaskedCell | None:
    """None for a cell that is not Python run by the kernel, such as `%%bash`."""
    masks: list[tuple[int, str]] = []
    magics: list[tuple[int, int]] = []
    position = 0
    if header := _CELL_MAGIC.match(source):
        if header["name"] not in _RUNS_BODY_IN_KERNEL:
            return None
        masks.append((header.start("line"), "#" * len(header["line"])))
        magics.append((-1, header.end()))  # from -1: nothing may be inserted above it either
        position = header.end()

    while position < len(source):
        if magic := _MAGIC.match(source, position):
            masks.append(_mask(magic, parses))
            magics.append(magic.span())
            position = magic.end()
        position = _next_statement(source, position)

    pieces, position = [], 0
    for start, mask in masks:
        pieces += [source[position:start], mask]
        position = start + len(mask)
    return MaskedCell("".join(pieces) + source[position:], tuple(magics))


def _mask(magic: re.Match[str], parses: Callable[[str], bool]) -> tuple[int, str]:
    if magic["timer"]:
        start, written = magic.start("timer"), magic["timer"] + magic["timed"]
        # `%time model.to(device)` does move the model, so the statement stays.
        kept = "0;".ljust(len(magic["timer"])) + magic["timed"]
        if parses(kept):
            return start, kept
    else:
        kind = magic.lastgroup or 0
        start, written = magic.start(kind), magic[kind]
    unknown_value = "__"[: len(written)]
    return start, unknown_value + _NOT_LINE_END.sub(" ", written[len(unknown_value) :])


def _next_statement(source: str, position: int) -> int:
    """Skip brackets and strings: a line inside them may start with `%` and be plain Python."""
    depth = 0
    for token in _TOKEN.finditer(source, position):
        if token.lastgroup == "open":
            depth += 1
        elif token.lastgroup == "close":
            depth -= 1
        elif token.lastgroup == "newline" and depth <= 0:
            return token.end()
    return len(source)
