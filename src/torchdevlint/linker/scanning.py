"""A file's imports and words, and whether it handles tensors, without a parse: most files are asked nothing else."""

import ast
import re
import sys
from functools import lru_cache
from typing import NamedTuple

from torchdevlint.findings import UnreadableSourceError
from torchdevlint.ir import Imported
from torchdevlint.semantics import tensor_sources
from torchdevlint.source import lexing
from torchdevlint.source.cache import Cache
from torchdevlint.source.notebook import code_cells, is_notebook


class Scan(NamedTuple):
    handles_tensors: bool = False
    imports: tuple[Imported, ...] = ()
    words: frozenset[str] = frozenset()  # each name of its code, with `def name` and `.name` for those uses


def scan(path: str, text: str, cache: Cache | None = None) -> Scan:
    if cache and (stored := cache.load(f"scan {path}", text)):
        return Scan(*stored)
    try:
        found = scan_code(code_of(path, text))
    except UnreadableSourceError:
        found = Scan(handles_tensors=True)  # so that it is reported
    if cache:
        cache.store(f"scan {path}", text, tuple(found))
    return found


def code_of(path: str, text: str) -> str:
    return "\n".join(cell.source for cell in code_cells(text)) if is_notebook(path) else text


@lru_cache(maxsize=4096)
def scan_code(text: str) -> Scan:
    code, imports = lexing.without_prose(text), list[Imported]()
    for node in lexing.imports(lexing.code_only(code)):
        if isinstance(node, ast.ImportFrom):
            imports += (Imported(node.module or "", node.level, each.name, each.asname) for each in node.names)
        else:
            imports += (Imported(each.name, 0, None, each.asname) for each in node.names)
    packages = (each.module.partition(".")[0] for each in imports if not each.level)
    has_tensors = tensor_sources.handles_tensors(code) or any(map(tensor_sources.is_library, packages))
    words = {*re.findall(r"\w+", code), *(f"def {name}" for name in re.findall(r"def[\s\\]+(\w+)", code))}
    words.update(f".{name}" for name in set(re.findall(r"\.[\s\\]*(\w+)", code)))
    return Scan(has_tensors, tuple(imports), frozenset(map(sys.intern, words)))
