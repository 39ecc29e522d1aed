"""From a file's text to its instructions, or to the reason why it has none."""

import ast
import re
import warnings

from torchdevlint.findings import UnreadableSourceError
from torchdevlint.ir.files import File, remembered
from torchdevlint.ir.instructions import Block, Discard, Instruction
from torchdevlint.source import lexing, limits, parsing
from torchdevlint.source.cache import Cache
from torchdevlint.source.text import LineTable

_MERGE_MARKER = re.compile(r"(?<![^\r\n])(?:<{7}|>{7})(?!\S)")
_PYTHON_2 = re.compile(r"^\s*(?:print|exec)\s+[^\s(=]|\b0\d+L?\b|\dL\b")
# A longer file is parsed in batches, since a tree takes 200 times its text in memory. Python's own parser can overflow
# the stack on the chains that fit into one, so it is held to the limits as a whole.
_BATCH = 100_000


def read(path: str, text: str, cache: Cache | None = None) -> File:
    """Call it on a deep stack."""
    slot, gaps = f"instructions {path}", list[UnreadableSourceError]()
    if cache and (stored := cache.load(slot, text)):
        return File(path, text, Block(stored))
    try:
        statements = _lower(LineTable(text), gaps)
    except UnreadableSourceError as error:
        return File(path, text, Block([]), (), UnreadableSourceError(*error.args))  # a traceback would keep the tree
    if cache and not gaps:
        cache.store(slot, text, statements)
    return File(path, text, Block(statements), gaps)


@remembered
def expression(file: File, text: str) -> Instruction | None:
    """Code that a string of the file holds, such as an annotation. It has no place in the file's text."""
    match read("", text.strip()).body.statements:
        case [Discard(value)]:
            value.file.aliases = file.aliases
            return value
    return None


def _lower(lines: LineTable, gaps: list[UnreadableSourceError]) -> list[Instruction]:
    """A top-level statement that Python reads and LibCST does not is a gap, and costs none of the others."""
    text, statements = lines.text, []
    limits.check_size(text)
    batches = [(0, len(text))]
    if len(text) > _BATCH:
        code = lexing.code_only(text)
        _refuse_damage(lines, code)
        limits.check_depth(text)
        batches = list(lexing.batches(code, _BATCH))
    for start, end in batches:
        try:
            statements += _statements(lines, start, end)
        except UnreadableSourceError as refusal:
            _ask_python(lines, start, end, refusal)
            for first, last in lexing.batches(lexing.code_only(text[start:end]), 1):
                try:
                    statements += _statements(lines, start + first, start + last)
                except UnreadableSourceError as error:
                    gaps.append(UnreadableSourceError(*error.args))
    return statements


def _statements(lines: LineTable, start: int, end: int) -> list[Instruction]:
    from torchdevlint.ir.lowering import Lowering  # LibCST takes longer to import than a cached file to load

    text, line = lines.text[start:end], lines.line_of(start)
    may_be_deep = len(text) > limits.MAX_CHAIN or sum(map(text.count, "([{")) > limits.MAX_NESTING
    if may_be_deep and len(lines.text) <= _BATCH:
        limits.check_depth(text, line)
    return list(Lowering(lines.text, start).statements(parsing.parse(text, line).body))


def _refuse_damage(lines: LineTable, code: str) -> None:
    if marker := _MERGE_MARKER.search(code):
        raise UnreadableSourceError("syntax error: a merge conflict is unresolved", lines.line_of(marker.start()))
    if "\0" in lines.text:
        raise UnreadableSourceError("the file is binary: it holds NUL bytes")


def _ask_python(lines: LineTable, start: int, end: int, ours: UnreadableSourceError) -> None:
    """Raise if Python refuses this code too. It explains a syntax error better than LibCST."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            ast.parse("\n" * (lines.line_of(start) - 1) + lines.text[start:end])
    except (SyntaxError, ValueError, RecursionError, MemoryError) as refusal:
        limits.check_depth(lines.text[start:end], lines.line_of(start))
        _refuse_damage(lines, lines.text)
        if not isinstance(refusal, SyntaxError):
            raise ours from None
        line = min(max(refusal.lineno or 1, 1), len(lines.line_starts))
        hint = " (this looks like Python 2)" if _PYTHON_2.search(lines.line_text(line)) else ""
        if re.search(r"\basync\s*=", lines.line_text(line)):
            hint = " (`async=` was valid up to Python 3.6, and is now `non_blocking=`)"
        reason, column = f"syntax error: {refusal.msg}{hint}", max((refusal.offset or 1) - 1, 0)
        if refusal.msg == "too many levels of indentation":
            reason, column = f"blocks are nested deeper than the limit of {limits.MAX_BLOCKS}", 0
        raise UnreadableSourceError(reason, line, column) from None
