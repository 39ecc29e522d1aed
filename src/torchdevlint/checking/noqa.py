"""`# noqa` comments, read exactly as flake8 reads them so that both report the same findings."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from torchdevlint.findings import UNREADABLE, Edit, Finding, Fix, Severity, Span
from torchdevlint.source.text import LineTable, split_lines

if TYPE_CHECKING:
    from tokenize import TokenInfo

UNUSED = "TDL906"
_INLINE = re.compile(r"# noqa(?::\s?(?P<codes>(?:[A-Z]+[0-9]+[,\s]*)+))?", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]+[0-9]+", re.IGNORECASE)
_WHOLE_FILE = re.compile(r"\s*# flake8[:=]\s*noqa", re.IGNORECASE)


def unsuppressed(findings: list[Finding], text: str) -> list[Finding]:
    if not findings or "noqa" not in text.lower():
        return findings
    lines = _lines(text)
    if any(map(_WHOLE_FILE.match, lines)):
        return []
    joined = {} if all(finding.code == UNREADABLE for finding in findings) else _joined_lines(lines)

    def is_suppressed(finding: Finding) -> bool:
        first, last = joined.get(finding.span.line, (finding.span.line, finding.span.line))
        comment = _INLINE.search("".join(lines[first - 1 : last]))
        if comment is None:
            return False
        return comment["codes"] is None or finding.code.startswith(tuple(comment["codes"].replace(",", " ").split()))

    return [finding for finding in findings if not is_suppressed(finding)]


def unused_suppressions(findings: Sequence[Finding], text: str, ran: Collection[str], path: str) -> Iterator[Finding]:
    """A finding for each of our codes in a comment that hides none of `findings`, or that no rule has."""
    if "noqa" not in text.lower() or any(finding.code == UNREADABLE for finding in findings):
        return
    import tokenize

    from torchdevlint.rules import RULES

    lines, table = _lines(text), LineTable(text)
    joined = _joined_lines(lines)
    places = [(each.code, each.span.line) for each in findings]
    places += (
        (each.code, table.line_of(each.cause.offset)) for each in findings if each.cause and each.cause.path == path
    )
    for token in _tokens(lines):
        line, column = token.start
        comment = _INLINE.search(table.line_text(line), column) if token.type == tokenize.COMMENT else None
        if comment is None or comment["codes"] is None:
            continue
        first, last = joined.get(line, (line, line))
        hidden = [code for code, at in places if first <= at <= last]
        listed = list(_CODE.finditer(comment.string, *comment.span("codes")))
        for code in listed:
            meant = [known for known in RULES if known.startswith(code[0])]
            is_judged = code[0].startswith("TDL") and UNUSED not in meant and all(known in ran for known in meant)
            if is_judged and not any(found.startswith(code[0]) for found in hidden):
                start, end, rest = _removal(comment, listed, code)
                edit = Edit(table.offset_of(line, start), table.offset_of(line, end), rest)
                message = f"`{code[0]}` {'hides nothing here' if meant else 'is no rule'}; remove it"
                span, fix = Span(line, code.start(), line, code.end()), Fix(f"Remove `{code[0]}`", True, (edit,))
                yield Finding(span, UNUSED, message, Severity.WARNING, comment.string, (), fix)


def _removal(comment: re.Match[str], listed: list[re.Match[str]], code: re.Match[str]) -> tuple[int, int, str]:
    """The last code takes `noqa` with it, which would else hide everything. A reason after it stays a comment."""
    line, at = comment.string, listed.index(code)
    if len(listed) > 1:
        return (listed[at - 1].end(), code.end(), "") if at else (code.start(), listed[1].start(), "")
    if rest := line[comment.end() :].strip():
        return comment.start(), comment.end(), "" if rest.startswith("#") else "# "
    return len(line[: comment.start()].rstrip()), len(line), ""


def _lines(text: str) -> list[str]:
    return [line.rstrip("\r\n") + "\n" for line in split_lines(text)]


def _tokens(lines: list[str]) -> list[TokenInfo]:
    """Up to any syntax that is newer than this Python."""
    import contextlib
    import tokenize
    import warnings

    tokens: list[TokenInfo] = []
    with contextlib.suppress(tokenize.TokenError, SyntaxError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tokens.extend(tokenize.generate_tokens(iter(lines).__next__))
    return tokens


def _joined_lines(lines: list[str]) -> dict[int, tuple[int, int]]:
    """Lines that share one comment: those joined by a backslash or a string, but not by brackets."""
    import tokenize

    ranges: dict[int, tuple[int, int]] = {}
    first = None
    for token in _tokens(lines):
        if token.type == tokenize.DEDENT:
            continue
        first = first or token.start[0]
        if token.type in (tokenize.NL, tokenize.NEWLINE):
            last = token.end[0]
            if last > first:
                ranges.update(dict.fromkeys(range(first, last + 1), (first, last)))
            first = None
    return ranges
