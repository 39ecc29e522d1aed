"""Refuse source that would crash the parsers: LibCST overflows the C stack on very long chains."""

import re

from torchdevlint.findings import UnreadableSourceError

MAX_SOURCE_BYTES = 8_000_000
MAX_CHAIN = 2_500
MAX_NESTING = 100

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*|\\\r?\n)
    |(?P<string>'''(?:[^'\\]|\\.|'(?!''))*'''|\"\"\"(?:[^"\\]|\\.|"(?!""))*\"\"\"
        |'(?:[^'\\\r\n]|\\\r\n|\\.)*'|"(?:[^"\\\r\n]|\\\r\n|\\.)*")
    |(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<separator>[,;])
    |(?P<line>[\r\n][ \t\f]*(?:(?:elif|if)\b)?)
    |(?P<link>\*\*|//|<<|>>|[-+*/%@&|^~.]|\b(?:and|or|not|if|lambda|await|for)\b)""",
    re.VERBOSE | re.DOTALL,
)
_FIELD_LINK = re.compile(r"[-+*/%@&|^~.(\[]|\b(?:and|or|not|if)\b")


def check_size(text: str) -> None:
    if len(text) > MAX_SOURCE_BYTES:
        raise UnreadableSourceError(f"the source is larger than the limit of {MAX_SOURCE_BYTES // 1_000_000} MB")


def check_depth(text: str, first_line: int = 1) -> None:
    """Raise if a chain of operators, strings, calls or `elif`s, or a nest of brackets, is past its limit."""
    links, enclosing = 0, list[int]()
    elifs: dict[str, int] = {}
    for token in _TOKEN.finditer(text):
        kind, problem = token.lastgroup, ""
        if kind == "open":
            links += 1
            enclosing.append(links)
            if len(enclosing) > MAX_NESTING:
                problem = f"brackets are nested deeper than the limit of {MAX_NESTING}"
        elif kind == "close":
            links = enclosing.pop() if enclosing else 0
        elif kind == "separator":
            links = enclosing[-1] if enclosing else 0
        elif kind == "line" and not enclosing:
            links, start = 0, token[0][1:]
            if start.endswith("elif"):
                elifs[start[:-4]] = elifs.get(start[:-4], 0) + 1
                if sum(elifs.values()) > MAX_CHAIN:
                    problem = f"a chain of `elif`s is longer than the limit of {MAX_CHAIN:,}"
            elif start.endswith("if"):
                elifs = {indent: count for indent, count in elifs.items() if len(indent) < len(start) - 2}
        elif kind == "string":
            links += 1
            if len(token[0]) > MAX_CHAIN and _longest_field(text, token) > MAX_CHAIN:
                links = MAX_CHAIN + 1
        elif kind == "link" or (kind == "line" and token[0].endswith("if")):
            links += 1
        if links > MAX_CHAIN:
            problem = f"a chain of operators, strings or calls is longer than the limit of {MAX_CHAIN:,} links"
        if problem:
            raise UnreadableSourceError(problem, first_line + text.count("\n", 0, token.end()))


def _longest_field(text: str, string: re.Match[str]) -> int:
    """The most links in one replacement field of an f-string or t-string."""
    if not re.search(r"(?i)\b(?:[ft]r?|r[ft])$", text[max(0, string.start() - 3) : string.start()]):
        return 0
    return max((len(_FIELD_LINK.findall(field)) for field in re.findall(r"\{([^{}]*)", string[0])), default=0)
