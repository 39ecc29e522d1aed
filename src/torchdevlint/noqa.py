"""`# noqa` comments, read exactly as flake8 reads them so that both report the same findings."""

from __future__ import annotations

import re

from torchdevlint.findings import UNREADABLE, Finding
from torchdevlint.source.text import split_lines

_INLINE = re.compile(r"# noqa(?::\s?(?P<codes>(?:[A-Z]+[0-9]+[,\s]*)+))?", re.IGNORECASE)
_WHOLE_FILE = re.compile(r"\s*# flake8[:=]\s*noqa", re.IGNORECASE)


def unsuppressed(findings: list[Finding], text: str) -> list[Finding]:
    if not findings or "noqa" not in text.lower():
        return findings
    lines = [line.rstrip("\r\n") + "\n" for line in split_lines(text)]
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


def _joined_lines(lines: list[str]) -> dict[int, tuple[int, int]]:
    """Lines that share one comment: those joined by a backslash or a string, but not by brackets."""
    import tokenize
    import warnings

    ranges: dict[int, tuple[int, int]] = {}
    first = None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for token in tokenize.generate_tokens(iter(lines).__next__):
                if token.type == tokenize.DEDENT:
                    continue
                first = first or token.start[0]
                if token.type in (tokenize.NL, tokenize.NEWLINE):
                    last = token.end[0]
                    if last > first:
                        ranges.update(dict.fromkeys(range(first, last + 1), (first, last)))
                    first = None
    except (tokenize.TokenError, SyntaxError):
        pass  # syntax newer than this Python: each later line stands for itself
    return ranges
