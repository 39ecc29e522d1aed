"""Lowered files on disk, by their content."""

from __future__ import annotations

import io
import pickle
from contextlib import suppress

from torchdevlint.ir import instructions, reading
from torchdevlint.source.cache import Cache
from torchdevlint.source.text import LineTable


class _Loader(pickle.Unpickler):
    """Makes nothing but instructions, since a cache may come with a checkout."""

    def find_class(self, module: str, name: str) -> object:
        found = ... if name == "Ellipsis" else complex if name == "complex" else vars(instructions).get(name)
        if found in (..., complex) or (isinstance(found, type) and found.__module__ == instructions.__name__):
            return found
        raise pickle.UnpicklingError(name)


def lowered(cache: Cache, path: str, lines: LineTable) -> reading.Lowered:
    slot, content = f"lowered {path}", lines.text.encode(errors="surrogatepass")
    if payload := cache.load(slot, content):
        with suppress(pickle.UnpicklingError):
            return reading.Lowered(_Loader(io.BytesIO(payload)).load(), [])
    made = reading.lower(lines)
    if not made.gaps:
        with suppress(RecursionError):  # newer Pythons cap recursion in C, whatever the stack
            cache.store(slot, content, pickle.dumps(made.body))
    return made
