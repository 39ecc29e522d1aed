"""Write one of torch's names the way that a file imports it, adding an import where it has none."""

from __future__ import annotations

import ast
import re
from functools import lru_cache
from typing import NamedTuple

from torchdevlint.findings import Edit
from torchdevlint.source import lexing
from torchdevlint.source.lexing import code_only
from torchdevlint.source.outline import SourceFile

IMPORT_TORCH = "import torch"
# A name that is only ever followed by a dot, called, or given to `hasattr` and its kin is never bound.
_MAYBE_BOUND = re.compile(r"\b(?:def|class)\s+(\w+)|(?<![\w.])(?<!attr\()([^\W\d]\w*)\b(?![ \t]*[.(])")


class _Import(NamedTuple):
    alias: str
    full: str
    start: int
    end: int
    always_runs: bool


class _Names(NamedTuple):
    imports: list[_Import]
    rebound: set[str]  # may mean something else somewhere in the file


def qualify(file: SourceFile, name: str, start: int, end: int) -> tuple[str, list[Edit]] | None:
    """The spelling of `name` in the place of the code at these offsets, and any edit that it needs."""
    imports, rebound = _names(file.text)
    earlier = [found for found in imports if found.end <= start]
    # An import in a function or under a condition has surely run only if this very code relies on it.
    used = set(re.findall(r"(?<![\w.])(\w+)\.", code_only(file.text[start:end])))
    aliases = {
        found.full: found.alias
        for found in imports
        if found.alias not in rebound and (found.alias in used or (found.always_runs and found.end <= start))
    }
    parts = name.split(".")
    for length in range(len(parts), 0, -1):
        if alias := aliases.get(".".join(parts[:length])):
            return ".".join([alias, *parts[length:]]), []
    if "torch" in rebound or any(found.alias == "torch" and not found.always_runs for found in imports):
        return None
    edit = _import_torch(file, earlier)
    return (name, [edit]) if edit else None


def _import_torch(file: SourceFile, earlier: list[_Import]) -> Edit | None:
    """Import it no sooner than the file does already: environment variables are often set just before."""
    of_torch = [found for found in earlier if found.full.partition(".")[0] == "torch"]
    sure = [found for found in of_torch or earlier if found.always_runs]
    if not sure:
        return None  # the file may be meant to load without torch
    line = file.line_of(sure[0].start if of_torch else sure[-1].end)
    following = file.offset_of(line + 1)
    line_end = file.text[file.offset_of(line) + len(file.line_text(line)) : following]
    if of_torch:
        return Edit(sure[0].start, sure[0].start, IMPORT_TORCH + line_end) if line_end else None
    ends_line = not code_only(file.text[sure[-1].end : following]).strip() and not file.line_text(line).endswith("\\")
    return Edit(following, following, IMPORT_TORCH + line_end) if ends_line else None


@lru_cache(maxsize=1)
def _names(text: str) -> _Names:
    code = code_only(text)
    imports = [found for statement in lexing.imports(code) for found in _read_import(code, *statement)]
    rebound = {defined or bare for defined, bare in _MAYBE_BOUND.findall(lexing.IMPORT.sub("", code))}
    meanings = {"torch": "torch"}
    rebound.update(found.alias for found in imports if meanings.setdefault(found.alias, found.full) != found.full)
    return _Names(imports, rebound)


def _read_import(code: str, node: ast.Import | ast.ImportFrom, start: int, end: int) -> list[_Import]:
    if isinstance(node, ast.Import):
        tops = [alias.name.partition(".")[0] for alias in node.names]
        pairs = [(a.asname, a.name) if a.asname else (top, top) for a, top in zip(node.names, tops, strict=True)]
    else:
        pairs = [(a.asname or a.name, f"{'.' * node.level}{node.module or ''}.{a.name}") for a in node.names]
    opens_line = start == 0 or code[start - 1] == "\n"
    return [_Import(alias, full, start, end, opens_line) for alias, full in pairs]
