"""`# noqa` comments, read exactly as flake8 reads them so that both report the same findings."""

import re
from collections.abc import Collection, Iterator, Sequence

from torchdevlint.findings import UNREADABLE, Edit, Finding, Fix, Severity, Span
from torchdevlint.source import lexing
from torchdevlint.source.text import LineTable, split_lines

UNUSED = "TDL906"
_INLINE = re.compile(r"# noqa(?::\s?(?P<codes>(?:[A-Z]+[0-9]+[,\s]*)+))?", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]+[0-9]+", re.IGNORECASE)
_WHOLE_FILE = re.compile(r"\s*# flake8[:=]\s*noqa", re.IGNORECASE)


def unsuppressed(findings: list[Finding], text: str) -> list[Finding]:
    if not findings or "noqa" not in text.lower():
        return findings
    if any(map(_WHOLE_FILE.match, split_lines(text))):
        return []
    table = LineTable(text)
    code = None if all(finding.code == UNREADABLE for finding in findings) else lexing.code_only(text)

    def is_suppressed(finding: Finding) -> bool:
        start, end = table.offset_of(finding.span.line), table.offset_of(finding.span.line + 1)
        comment = _INLINE.search(text, *(_joined_line(code, start) if code else (start, end)))
        if comment is None:
            return False
        return comment["codes"] is None or finding.code.startswith(tuple(comment["codes"].replace(",", " ").split()))

    return [finding for finding in findings if not is_suppressed(finding)]


def naming_our_codes(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each such comment, with the number of its line and as a match in that line."""
    table = LineTable(text)
    for line, column in (table.position(each.start()) for each in lexing.comments(text)):
        if (comment := _INLINE.search(table.line_text(line), column)) and "TDL" in (comment["codes"] or ""):
            yield line, comment


def unused_suppressions(findings: Sequence[Finding], text: str, ran: Collection[str], path: str) -> Iterator[Finding]:
    """A finding for each of our codes in a comment that hides none of `findings`, or that no rule has."""
    from torchdevlint.rules import RULES

    if any(finding.code == UNREADABLE for finding in findings):
        return
    table, python = LineTable(text), lexing.code_only(text)
    places = [(each.code, table.offset_of(each.span.line)) for each in findings]
    places += ((each.code, each.cause.offset) for each in findings if each.cause and each.cause.path == path)
    for line, comment in naming_our_codes(text):
        first, last = _joined_line(python, table.offset_of(line))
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


def _joined_line(code: str, offset: int) -> tuple[int, int]:
    """Lines share one comment if a backslash or a string joins them, but not if brackets do."""
    end = code.find("\n", offset)
    return code.rfind("\n", 0, offset) + 1, len(code) if end < 0 else end
