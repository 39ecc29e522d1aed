"""From a file's bytes to text, and from edits of that text back to bytes."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from torchdevlint.findings import Edit, UnreadableSourceError
from torchdevlint.source.lexing import comments
from torchdevlint.source.text import LineTable, apply_edits, without_surrogates

# PEP 263. `tokenize.detect_encoding` refuses a latin-1 byte above the cookie, which Python accepts.
_COOKIE = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
_EMACS_SUFFIX = re.compile(r"^(utf-8|latin-1|iso-8859-1|iso-latin-1)-.*")
_UTF32_BOMS = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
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
        written = self.body.decode(self.encoding, "surrogateescape")  # with its stray bytes
        if written.encode(self.encoding, "surrogateescape") == self.body:
            body = apply_edits(written, edits).encode(self.encoding, "surrogateescape")
        else:  # the encoding has two spellings for one character, as cp932 does
            body = apply_edits(self.body.decode("latin-1"), map(self._of_bytes, edits)).encode("latin-1")
        text = apply_edits(self.text, edits)
        if without_surrogates(body.decode(self.encoding, "surrogateescape")) != text:
            raise UnicodeError(f"an edit would change the meaning of its neighbours in {self.encoding}")
        return self._replace(text=text, body=body)

    def _of_bytes(self, edit: Edit) -> Edit:
        """The same edit, for a text that has a character for each byte."""
        decoder, ends = codecs.getincrementaldecoder(self.encoding), range(len(self.body))
        start, end = (
            bisect_left(ends, at, key=lambda size: len(decoder().decode(self.body[:size]))) for at in edit[:2]
        )
        return Edit(start, end, edit.replacement.encode(self.encoding).decode("latin-1"))


def decode_source(data: bytes) -> DecodedSource:
    """Decode as Python does, or raise `UnreadableSourceError` with the cause."""
    if data.startswith((*_UTF32_BOMS, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        name = "UTF-32" if data.startswith(_UTF32_BOMS) else "UTF-16"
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
        allowed = {stray.start() for each in comments(text) for stray in _STRAY_BYTE.finditer(text, *each.span())}
        for stray in _STRAY_BYTE.finditer(text):
            if stray.start() not in allowed:
                raise _undecodable(ord(stray[0]) - 0xDC00, encoding, *LineTable(text).position(stray.start()))
        return text
    before = body[: error.start].decode("latin-1")
    raise _undecodable(body[error.start], encoding, LineTable(before).line_of(len(before)), 0)


def _undecodable(byte: int, encoding: str, line: int, column: int) -> UnreadableSourceError:
    remedy = "save the file as UTF-8, or declare its encoding in a `# coding:` line"
    return UnreadableSourceError(f"byte 0x{byte:02x} is not valid {encoding}; {remedy}", line, column)
