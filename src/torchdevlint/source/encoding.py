"""From a file's bytes to text, and from edits of that text back to bytes."""

from __future__ import annotations

import codecs
import contextlib
import re
import tokenize
from collections.abc import Sequence
from typing import NamedTuple

from torchdevlint.findings import Edit, UnreadableSourceError
from torchdevlint.source.text import LineTable, apply_edits, in_order, split_lines, without_surrogates

# PEP 263. `tokenize.detect_encoding` refuses a latin-1 byte above the cookie, which Python accepts.
_COOKIE = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
_EMACS_SUFFIX = re.compile(r"^(utf-8|latin-1|iso-8859-1|iso-latin-1)-.*")
_WIDE_BOMS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class DecodedSource(NamedTuple):
    text: str  # without the BOM, with the file's own line ends
    encoding: str
    bom: bytes
    body: bytes

    @property
    def data(self) -> bytes:
        return self.bom + self.body

    def edited(self, edits: Sequence[Edit]) -> DecodedSource:
        """Apply edits, keeping every other byte. Raises `UnicodeError` if the encoding cannot hold the result."""
        text = apply_edits(self.text, edits)
        if self.text.encode(self.encoding, "replace") == self.body:
            return self._replace(text=text, body=text.encode(self.encoding))

        # Stray bytes, or an encoding such as cp932 that has two spellings for one character.
        offsets = self._byte_offsets({offset for edit in edits for offset in (edit.start, edit.end)})
        pieces, position = [], 0
        for edit in in_order(edits):
            pieces += [self.body[position : offsets[edit.start]], edit.replacement.encode(self.encoding)]
            position = offsets[edit.end]
        body = b"".join(pieces) + self.body[position:]
        if without_surrogates(body.decode(self.encoding, "surrogateescape")) != text:
            raise UnicodeError(f"an edit would change the meaning of its neighbours in {self.encoding}")
        return self._replace(text=text, body=body)

    def _byte_offsets(self, wanted: set[int]) -> dict[int, int]:
        decoder = codecs.getincrementaldecoder(self.encoding)("surrogateescape")
        offsets = {0: 0, len(self.text): len(self.body)}
        characters = 0
        for end in range(1, len(self.body) + 1):
            count = len(decoder.decode(self.body[end - 1 : end]))
            # Stray bytes come out late, one character each, together with the byte that exposed them.
            for back in range(count):
                if characters + count - back in wanted:
                    offsets[characters + count - back] = end - len(decoder.getstate()[0]) - back
            characters += count
        return offsets


def decode_source(data: bytes) -> DecodedSource:
    """Decode as Python does, or raise `UnreadableSourceError` with the cause."""
    for mark, name in _WIDE_BOMS:
        if data.startswith(mark):
            raise UnreadableSourceError(f"the file is saved as {name}, which Python cannot read; save it as UTF-8")
    if b"\0" in data:
        raise UnreadableSourceError("the file holds NUL bytes, so it is binary or UTF-16, not Python source")

    bom = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    body = data[len(bom) :]
    encoding = _declared_encoding(body)
    if bom and encoding != "utf-8":
        raise UnreadableSourceError(f"the file starts with a UTF-8 byte-order mark but declares {encoding}")
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        text = _decode_despite_comments(body, encoding, error)
    except (LookupError, UnicodeError):
        raise UnreadableSourceError(f"the file declares `{encoding}`, which is not a source encoding") from None
    return DecodedSource(without_surrogates(text), encoding, bom, body)


def _declared_encoding(body: bytes) -> str:
    cookie = _COOKIE.match(body)
    if cookie is None:
        return "utf-8"
    declared = cookie[1].decode("ascii")
    name = _EMACS_SUFFIX.sub(r"\1", declared.lower().replace("_", "-")).replace("iso-latin-1", "latin-1")
    try:
        return codecs.lookup(name).name
    except LookupError:
        line = len(cookie[0].splitlines())
        raise UnreadableSourceError(f"the file declares the unknown encoding `{declared}`", line) from None


def _decode_despite_comments(body: bytes, encoding: str, error: UnicodeDecodeError) -> str:
    """Python imports a UTF-8 file whose only stray bytes are in comments, so it is checked too."""
    if encoding == "utf-8":
        text = body.decode(encoding, "surrogateescape")
        table, comments = LineTable(text), _comment_columns(text)
        for stray in _STRAY_BYTE.finditer(text):
            line, column = table.position(stray.start())
            if column < comments.get(line, column + 1):
                raise _undecodable(ord(stray[0]) - 0xDC00, encoding, line, column)
        return text
    before = body[: error.start].decode("latin-1")
    raise _undecodable(body[error.start], encoding, LineTable(before).line_of(len(before)), 0)


def _comment_columns(text: str) -> dict[int, int]:
    lines = (line.rstrip("\r\n") + "\n" for line in split_lines(without_surrogates(text)))
    columns = {}
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(lines.__next__):
            if token.type == tokenize.COMMENT:
                columns[token.start[0]] = token.start[1]
    return columns


def _undecodable(byte: int, encoding: str, line: int, column: int) -> UnreadableSourceError:
    remedy = "save the file as UTF-8, or declare its encoding in a `# coding:` line"
    return UnreadableSourceError(f"byte 0x{byte:02x} is not valid {encoding}; {remedy}", line, column)
