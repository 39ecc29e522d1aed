"""Cut a file into top-level statements and methods, so that LibCST parses only the pieces that are needed.

The standard `ast` serves as the index. Where it cannot read the file, which may use newer syntax than the
running Python, the whole file is one fragment.
"""

from __future__ import annotations

import ast
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, cast

from torchdevlint.findings import Span, UnreadableSourceError
from torchdevlint.source import indexing, lexing, limits
from torchdevlint.source.index import Index

if TYPE_CHECKING:
    import libcst as cst

    from torchdevlint.source.positions import Positions

_LINE_END = re.compile(r"\r\n?|\n")
_MERGE_MARKER = re.compile(r"(?<![^\r\n])(?:<{7}|>{7})(?!\S)")
_CONTINUED = re.compile(rb"[\s;]*\\")
# Python allows a line that holds only a continuation before a statement, and LibCST does not.
_LONE_BACKSLASH = re.compile(r"((?<![^\r\n])(?<!\\[\r\n])(?<!\\\r\n)[ \t]*)\\(?=[\r\n])")
_PYTHON_2 = re.compile(r"^\s*(?:print|exec)\s+[^\s(=]|\basync\s*=|\b0\d+L?\b|\dL\b")
# Python's own parser can overflow the stack on chains that need a file at least this long.
_RISKY_FOR_AST = 100_000
# A long file is indexed in batches: `ast` takes 200 times the text in memory, and parses twice to explain an error.
_BATCH = 100_000
_BLOCK_OPENER = "if 1:\n"
_CONTINUATIONS = ("\\\n", "\\\r\n", "\\\r")
_STAR_IMPORT = re.compile(r"import[\s\\]*\*")


class Fragment:
    """A run of whole lines that parses on its own, once `prefix` and `suffix` are put around it."""

    def __init__(self, file: SourceFile, start: int, end: int, prefix: str = "", suffix: str = "") -> None:
        self.file, self.start, self.end, self.prefix, self.suffix = file, start, end, prefix, suffix
        self._refusal: UnreadableSourceError | None = None

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def parsed_text(self) -> str:
        return f"{self.prefix}{self.text}{self.suffix}\n"

    @cached_property
    def tree(self) -> cst.Module:
        if self._refusal is None:
            try:
                return self._parse()
            except UnreadableSourceError as error:
                self._refusal = _copy(error)
        raise _copy(self._refusal)

    def _parse(self) -> cst.Module:
        import libcst as cst

        text, first_line = self.parsed_text, self.file.line_of(self.start) - bool(self.prefix)
        may_be_deep = len(text) > limits.MAX_CHAIN or sum(map(text.count, "([{")) > limits.MAX_NESTING
        if may_be_deep and len(self.file.text) <= _RISKY_FOR_AST:  # a longer file was checked as a whole
            limits.check_depth(text, first_line)
        continues = any(continuation in text for continuation in _CONTINUATIONS)
        try:
            return cst.parse_module(_LONE_BACKSLASH.sub(r"\1 ", text) if continues else text)
        except cst.ParserSyntaxError as error:
            line = first_line + error.raw_line - 1
            raise UnreadableSourceError("LibCST cannot parse this statement", line) from error
        except (cst.CSTLogicError, cst.CSTValidationError, SyntaxError, ValueError) as error:
            raise UnreadableSourceError(f"LibCST cannot parse this statement: {error}", first_line) from error

    @property
    def statements(self) -> Sequence[cst.CSTNode]:
        body = self.tree.body
        return body[0].body.body if self.prefix else body  # type: ignore[union-attr]

    @cached_property
    def positions(self) -> Positions:
        from torchdevlint.source.positions import Positions

        return Positions(self.tree, self.parsed_text, self.start - len(self.prefix))

    def release(self) -> None:
        self.__dict__.pop("tree", None)
        self.__dict__.pop("positions", None)


class Piece(NamedTuple):
    """One statement of a module or class body. A class's own fragment is only its header."""

    fragment: Fragment
    kind: str  # "function", "class", "assignment", "import", "star" (may hold a star import) or "other"
    names: tuple[str, ...]
    index: Index  # type: ignore[assignment]
    members: tuple[Piece, ...] = ()


class SourceFile:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.aliases: dict[str, str] = {}
        self.derived: dict[type, object] = {}  # indexes of the trees, which must go when the trees do
        self._refusal: UnreadableSourceError | None = None

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self.text))]

    @cached_property
    def prefers_single_quotes(self) -> bool:
        return self.text.count("'") > self.text.count('"') - 3 * self.text.count('"""')

    @cached_property
    def line_end(self) -> str:
        """For new lines."""
        return match[0] if (match := _LINE_END.search(self.text)) else "\n"

    @cached_property
    def star_imports(self) -> list[Piece]:
        """The text only spares cutting a file that has none."""
        return [piece for piece in self.pieces if piece.kind == "star"] if _STAR_IMPORT.search(self.text) else []

    @cached_property
    def index(self) -> Index:
        """Of the whole file. Empty if it cannot be read."""
        try:
            return Index(self.aliases).include(part.index for part in self.parts)
        except UnreadableSourceError:
            return Index(self.aliases)

    def index_of(self, node: cst.CSTNode) -> Index:
        """Of a test, a nested definition or another node that is no piece."""
        known = cast("dict[cst.CSTNode, Index]", self.derived.setdefault(Index, {}))
        if node not in known:
            known[node] = indexing.index_node(node, self.aliases)
        return known[node]

    def binders_of(self, name: str) -> list[Piece]:
        """The text only spares cutting a file that cannot bind the name."""
        return self.binders.get(name, []) if name in self.text else []

    def is_blank(self, start: int, end: int) -> bool:
        """Whether only comments stand here."""
        return not re.sub(lexing.COMMENT, "", self.text[start:end]).strip()

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def offset_of(self, line: int) -> int:
        return self.line_starts[line - 1] if line <= len(self.line_starts) else len(self.text)

    def line_text(self, line: int) -> str:
        return self.text[self.offset_of(line) : self.offset_of(line + 1)].rstrip("\r\n")

    def span(self, start: int, end: int) -> Span:
        first, last = self.line_of(start), self.line_of(end)
        return Span(first, start - self.offset_of(first), last, end - self.offset_of(last))

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        """The file's statements in order. Raises `UnreadableSourceError`."""
        if self._refusal is None:
            try:
                return self._outline()
            except UnreadableSourceError as error:
                self._refusal = _copy(error)
        raise _copy(self._refusal)

    def _outline(self) -> tuple[Piece, ...]:
        limits.check_size(self.text)
        batches: Iterable[tuple[int, int]] = [(0, len(self.text))]
        if len(self.text) > _RISKY_FOR_AST:
            code = lexing.code_only(self.text)
            if damage := self._damage(code):
                raise damage
            limits.check_depth(self.text)
            batches = lexing.batches(code, _BATCH)
        pieces: list[Piece] = []
        line = 1
        for start, end in batches:
            try:
                # Blank lines in front keep the numbers of the lines.
                body = indexing.parse("\n" * (self.line_of(start) - 1) + self.text[start:end])
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                return (self._whole(error, Fragment(self, start, end)),)
            if body:
                pieces += self._cut(body, line, "")
                line = self._last_line(body[-1]) + 1
        return tuple(pieces)

    @property
    def parts(self) -> Iterator[Piece]:
        """The pieces, each followed by its members."""
        return (part for piece in self.pieces for part in (piece, *piece.members))

    @cached_property
    def fragments(self) -> dict[int, Fragment]:
        """By the offsets at which they start."""
        return {part.fragment.start: part.fragment for part in self.parts}

    @cached_property
    def binders(self) -> dict[str, list[Piece]]:
        """The top-level statements that bind each name."""
        found: dict[str, list[Piece]] = {}
        for piece in self.pieces:
            for name in dict.fromkeys(piece.names):
                found.setdefault(name, []).append(piece)
        return found

    def release(self) -> None:
        self.derived.clear()
        for piece in self.__dict__.get("pieces", ()):
            for part in (piece, *piece.members):
                part.fragment.release()

    def _whole(self, refusal: Exception, refused: Fragment) -> Piece:
        if len(self.text) <= _RISKY_FOR_AST:
            limits.check_depth(self.text)  # first, so that a limit is not explained as a syntax error
        try:
            refused.tree  # noqa: B018
        except UnreadableSourceError as error:
            raise self._explain(refusal, error) from error
        fragment = refused if refused.text == self.text else Fragment(self, 0, len(self.text))
        index = Index(self.aliases).include(indexing.index_node(each, self.aliases) for each in fragment.statements)
        return Piece(fragment, "star", tuple(dict.fromkeys(re.findall(r"[^\W\d]\w*", self.text))), index)

    def _damage(self, code: str) -> UnreadableSourceError | None:
        if marker := _MERGE_MARKER.search(code):
            return UnreadableSourceError("syntax error: a merge conflict is unresolved", self.line_of(marker.start()))
        if "\0" in self.text:
            return UnreadableSourceError("the file is binary: it holds NUL bytes")
        return None

    def _explain(self, refusal: Exception, fallback: UnreadableSourceError) -> UnreadableSourceError:
        if damage := self._damage(self.text):
            return damage
        if not isinstance(refusal, SyntaxError):
            return fallback
        line = min(max(refusal.lineno or 1, 1), len(self.line_starts))
        if refusal.msg == "too many levels of indentation":
            return UnreadableSourceError(f"blocks are nested deeper than the limit of {limits.MAX_BLOCKS}", line)
        hint = " (this looks like Python 2)" if _PYTHON_2.search(self.line_text(line)) else ""
        return UnreadableSourceError(f"syntax error: {refusal.msg}{hint}", line, max((refusal.offset or 1) - 1, 0))

    def _cut(self, body: list[ast.stmt], line: int, prefix: str) -> Iterator[Piece]:
        names: list[str] = []
        first = 0
        for position, node in enumerate(body):
            names += _bound_names(node)
            last = self._last_line(node)
            if position + 1 < len(body) and body[position + 1].lineno <= last:
                continue
            start, on_line = self.offset_of(line), body[first : position + 1]
            if isinstance(node, ast.ClassDef) and not prefix and (inside := self._first_body_line(node)):
                header = Fragment(self, start, self.offset_of(inside), suffix=" pass")
                members = tuple(self._cut(node.body, inside, _BLOCK_OPENER))
                yield Piece(header, "class", (node.name,), indexing.index_class_header(node, self.aliases), members)
            elif (
                len(on_line) > 1 or prefix or not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
            ):
                fragment = Fragment(self, start, self.offset_of(last + 1), prefix)
                yield Piece(
                    fragment, _kind(on_line, names), tuple(names), indexing.index_statements(on_line, self.aliases)
                )
            line, names, first = last + 1, [], position + 1

    def _last_line(self, node: ast.stmt) -> int:
        """A backslash after the statement joins the next line to it."""
        last, column = node.end_lineno or node.lineno, node.end_col_offset
        while self.text.endswith(_CONTINUATIONS, 0, self.offset_of(last + 1)):
            if not _CONTINUED.fullmatch(self.line_text(last).encode(errors="replace")[column:]):
                break
            last, column = last + 1, 0
        return last

    def _first_body_line(self, node: ast.ClassDef) -> int | None:
        """None where the body does not start a line of its own."""
        first = node.body[0]
        line = min(part.lineno for part in (first, *getattr(first, "decorator_list", ())))
        text = self.line_text(line)
        opens_line = not text[: first.col_offset].strip() and (line == first.lineno or text.lstrip().startswith("@"))
        return line if opens_line and line > node.lineno else None


def _copy(error: UnreadableSourceError) -> UnreadableSourceError:
    """Without the traceback, which would keep a whole analysis alive."""
    return UnreadableSourceError(error.reason, error.line, error.column)


def _kind(statements: list[ast.stmt], names: list[str]) -> str:
    node = statements[-1]
    if "*" in names:
        return "star"
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return "function"
    if all(isinstance(each, ast.Import | ast.ImportFrom) for each in statements):
        return "import"
    return "assignment" if isinstance(node, ast.Assign | ast.AnnAssign) else "other"


def _bound_names(statement: ast.AST) -> list[str]:
    names: list[str] = []
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names += (alias.asname or alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.Name):
            names.append(node.id)
        else:
            for field in ("targets", "target", "elts", "body", "orelse", "handlers", "finalbody", "cases"):
                part = getattr(node, field, ())
                waiting += part if isinstance(part, list | tuple) else [part]
    return names
