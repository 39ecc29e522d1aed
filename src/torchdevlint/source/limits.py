"""Refuse source that would exhaust the parsers: LibCST overflows the C stack on very long chains."""

import re
from itertools import islice

from torchdevlint.findings import UnreadableSourceError
from torchdevlint.source.lexing import COMMENT, STRING

MAX_SOURCE_BYTES = 8_000_000
MAX_NOTEBOOK_BYTES = 200_000_000  # outputs make up most of one; its code is held to the limit for source
MAX_TOKENS = 2_000_000  # a tree takes up to 900 bytes for each
MAX_LINKS = 10_000
MAX_CHAIN = 2_500  # of `elif`s or adjacent strings; LibCST refuses 3,000 strings
MAX_NESTING = 100
MAX_BLOCKS = 99  # set by the tokenizers of Python and LibCST

_LINK = r"\*\*|//|<<|>>|[-+*/%@&|^~.]|\b(?:and|or|not|if|await|yield)\b"
_ANY_TOKEN = re.compile(rf"{COMMENT}|{STRING}|\d[\w.]*|\w+|\S|[\r\n]\s*", re.DOTALL)
_TOKEN = re.compile(
    rf"""(?=[^\w ]|\b[afilnoy])  # only for speed: passes over spaces and names without trying each kind
    (?:(?P<comment>{COMMENT})|(?P<string>{STRING})|(?P<dot>\.)
    |(?P<open>[(\[{{])|(?P<close>[)\]}}])|(?P<separator>[,;])
    |(?P<line>[\r\n][ \t\f]*(?![ \t\f\r\n\#])(?:elif\b)?)
    |(?P<head>\b(?:lambda|for)\b)|(?P<body>:|\bin\b)|(?P<link>{_LINK}))""",
    re.VERBOSE | re.DOTALL,
)
_FIELD_TOKEN = re.compile(rf"\{{\{{|[(\[{{}}]|{_LINK}|\b(?:lambda|for)\b")
_TOO_MANY_LINKS = f"a chain of operators, attributes or calls is longer than the limit of {MAX_LINKS:,} links"


def check_size(text: str) -> None:
    if len(text) > MAX_SOURCE_BYTES:
        raise UnreadableSourceError(f"the source is larger than the limit of {MAX_SOURCE_BYTES // 1_000_000} MB")
    if len(text) > MAX_TOKENS and next(islice(_ANY_TOKEN.finditer(text), MAX_TOKENS, None), None):
        raise UnreadableSourceError(f"the source is longer than the limit of {MAX_TOKENS:,} tokens")


class _Level:
    """What stands between one pair of brackets. Counting links gives an upper bound on the height of its tree."""

    links = strings = inner = tallest = trailers = most_trailers = 0
    heads = 0  # a comma in `lambda a, b` or `for a, b` ends no expression

    def add_trailer(self) -> None:
        """An attribute, call or subscript. Operands stand side by side, so only the longest of them adds height."""
        self.trailers += 1
        if self.trailers > self.most_trailers:
            self.links, self.most_trailers = self.links + 1, self.trailers

    def end_expression(self) -> None:
        self.tallest = max(self.tallest, self.links + self.inner)
        self.links = self.strings = self.inner = self.trailers = self.most_trailers = 0


def check_depth(text: str, first_line: int = 1) -> None:
    """Raise if a chain of operators, strings, calls or `elif`s, or a nest of brackets, is past its limit."""
    level, enclosing = _Level(), list[_Level]()
    elifs: list[int] = []  # the indent of each `elif` that the present statement stands under
    for token in _TOKEN.finditer(text):
        kind, problem = token.lastgroup, ""
        if kind == "dot":
            level.add_trailer()
        elif kind == "open":
            level.add_trailer()
            enclosing.append(level)
            level = _Level()
            if len(enclosing) > MAX_NESTING:
                problem = f"brackets are nested deeper than the limit of {MAX_NESTING}"
        elif kind == "close" and enclosing:
            level.end_expression()
            height, level = level.tallest, enclosing.pop()
            level.inner = max(level.inner, height)
        elif kind == "separator" and not level.heads:
            level.end_expression()
        elif kind == "line" and not enclosing:
            level = _Level()
            is_elif = token[0].endswith("elif")
            indent = len(token[0].removesuffix("elif"))
            while elifs and elifs[-1] >= indent + (is_elif or text.startswith("else", token.end())):
                elifs.pop()
            if is_elif:
                elifs.append(indent)
                if len(elifs) > MAX_CHAIN:
                    problem = f"a chain of `elif`s is longer than the limit of {MAX_CHAIN:,}"
        elif kind == "string":
            level.strings += 1
            level.inner = max(level.inner, level.strings, _longest_field(text, token))
            if level.strings > MAX_CHAIN:
                problem = f"a chain of adjacent strings is longer than the limit of {MAX_CHAIN:,}"
        elif kind == "body":
            level.heads, level.strings = max(level.heads - 1, 0), 0
        elif kind in ("link", "head"):
            level.links, level.strings, level.trailers = level.links + 1, 0, 0
            level.heads += kind == "head"
        if level.links + level.inner > MAX_LINKS:
            problem = _TOO_MANY_LINKS
        if problem:
            raise UnreadableSourceError(problem, first_line + len(re.findall(r"\r\n?|\n", text[: token.end()])))


def _longest_field(text: str, string: re.Match[str]) -> int:
    """The most links in one replacement field of a long f-string or t-string."""
    start, end = string.span()
    if end - start <= MAX_CHAIN or not re.search(r"(?i)\b(?:[ft]r?|r[ft])$", text[max(0, start - 3) : start]):
        return 0
    longest = links = depth = 0
    for token in _FIELD_TOKEN.findall(string[0]):
        if depth or token != "{{":
            depth = max(depth + token.count("{") - (token == "}"), 0)
        links = links + 1 if depth else 0
        longest = max(longest, links)
    return longest
