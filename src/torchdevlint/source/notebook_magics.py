"""Turns the magics of a cell into Python that does the same, as far as the analysis can tell, on the same lines."""

import re
from collections.abc import Iterator

from torchdevlint.findings import Edit
from torchdevlint.source.lexing import COMMENT, STRING
from torchdevlint.source.notebook_scopes import TIMED, is_expression, parse, timed_line
from torchdevlint.source.rewriting import Changes
from torchdevlint.source.text import apply_edits

UNKNOWN = "__"
_REST_OF_LINE = r"(?:\\(?:\r\n?|\n)|[^\r\n])*"
_OPTIONS = r"(?:[ \t]+(?:-[cqot]*[nprv][ \t]*\S+|-[cqot]+|--[\w-]*)(?!\S))*"
_COMMENTS = r"(?:\s*#[^\r\n]*[\r\n])*\s*"
_CELL_MAGIC = re.compile(rf"{_COMMENTS}(?P<line>%%(?P<name>\w*){_OPTIONS}[ \t]*(?P<code>[^\r\n]*))")
_RUNS_BODY_IN_KERNEL = frozenset({"capture", "debug", "memit", "prun", "time", "timeit"})
# Databricks gives a whole cell to a magic with one `%`. Jupyter knows `%sql`, `%run` and `%pip` as line magics.
_DATABRICKS_PYTHON = re.compile(rf"{_COMMENTS}(?P<line>%py(?:thon)?(?!\S)[ \t]*)")
_DATABRICKS_OTHER = re.compile(
    rf"{_COMMENTS}%(?:(?:md|sh|fs|scala|r|skip)\b"
    r"|(?:sql|run|pip)[ \t]*[\r\n]|run\b[^\r\n]*[\r\n]\s*\$|(?P<sql>sql)\s)"
)
_COMMANDS = "cat|cd|conda|cp|env|load_ext|ls|mamba|matplotlib|mkdir|mv|pip|pip3|pwd|rm|run|uv"
_TARGET = r"""(?:[\w.,:*()\[\] \t]|"[^"\r\n]*"|'[^'\r\n]*'){1,500}"""
_MAGIC = re.compile(
    r"[ \t\f]*(?![ \t\f])(?:"
    rf"(?P<escape>[%!?]{_REST_OF_LINE})"
    rf"|{_TARGET}=[ \t]*(?P<assigned>(?:!|%\w){_REST_OF_LINE})"
    r"|(?P<help>[\w.*\[\]]+\?\??)[ \t]*(?![^\r\n])"
    # IPython runs `pip install x` without its `%`. A name followed by such an argument is never Python.
    rf"|(?P<command>(?:{_COMMANDS})[ \t]+(?!(?:and|or|if|in|is|not)\b)(?:[\w~$'\"]|[-./]\S){_REST_OF_LINE})"
    r")"
)
_TIMER = re.compile(rf"%time(?P<repeats>it)?{_OPTIONS}[ \t]+(?=[^\s#])")
_TOKEN = re.compile(rf"{COMMENT}|{STRING}|(?P<open>[(\[{{])|(?P<close>[)\]}}])|(?P<newline>\r\n?|\n)", re.DOTALL)


def without_magics(cell: str) -> Changes:
    edits: list[Edit] = []
    position = 0
    if python := _DATABRICKS_PYTHON.match(cell):
        edits.append(Edit(*python.span("line"), ""))
        position = python.end()
    while header := _CELL_MAGIC.match(cell, position):
        if header["name"] not in _RUNS_BODY_IN_KERNEL:
            return _not_python(cell, header.start("line"))
        edits += _header(header)
        position = header.end()
    # From -1, since nothing may be put above a header either.
    frozen = [(-1, position)] if position else []
    for magic in line_magics(cell, position):
        edits += _line(magic)
        frozen.append(magic.span())

    other = _DATABRICKS_OTHER.match(cell)
    if other and not (other["sql"] and parse(apply_edits(cell, edits))):
        return _not_python(cell, 0)
    return Changes(edits, frozen)


def switches_to_python(cell: str) -> bool:
    return _DATABRICKS_PYTHON.match(cell) is not None


def line_magics(text: str, position: int = 0) -> Iterator[re.Match[str]]:
    while position < len(text):
        if magic := _MAGIC.match(text, position):
            yield magic
            position = magic.end()
        position = _next_statement(text, position)


def _not_python(cell: str, start: int) -> Changes:
    return Changes([Edit(start, len(cell), _line_ends(cell[start:]))], [(-1, len(cell))])


def _header(header: re.Match[str]) -> list[Edit]:
    if header["name"] != "timeit":
        return [Edit(*header.span("line"), "#")]
    has_setup = parse(f"{TIMED};{header['code']}") is not None
    return [Edit(header.start("line"), header.start("code") if has_setup else header.end(), f"{TIMED};")]


def _line(magic: re.Match[str]) -> list[Edit]:
    kind = magic.lastgroup or 0
    start, end = magic.span(kind)
    timer = _TIMER.match(magic.string, start, end)
    code = magic.string[timer.end() : end] if timer else ""
    if timer and (tree := parse(code)):
        if not timer["repeats"] and (kind == "escape" or is_expression(code)):
            return [Edit(start, timer.end(), "")]
        # The code runs, and the magic's own value is not that of the code.
        opener = f"{UNKNOWN}; " if kind == "assigned" else ""
        if parse(opener + code):
            inner, shift = timed_line(code, tree) if timer["repeats"] else [], timer.end()
            return [Edit(start, shift, opener), *(Edit(at + shift, at + shift, text) for at, _, text in inner)]
    return [Edit(start, end, UNKNOWN + _line_ends(magic[kind]))]


def _line_ends(text: str) -> str:
    # A space keeps a lone \r apart from a \n that follows.
    return re.sub(r"[^\r\n]+", " ", text)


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
