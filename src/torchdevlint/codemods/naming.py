"""Write one of torch's names the way that a file imports it, adding an import where it has none."""

from __future__ import annotations

import re

import libcst as cst
from libcst.helpers import get_full_name_for_node

from torchdevlint.findings import Edit
from torchdevlint.source.outline import Piece, SourceFile

_IMPORT = re.compile(r"^(?:import|from) (?!__future__)", re.MULTILINE)


def qualify(file: SourceFile, name: str, before: int) -> tuple[str, list[Edit]] | None:
    """The spelling of `name` at the offset `before`, and any edit that it needs."""
    earlier = [piece for piece in file.pieces if piece.fragment.start <= before]
    aliases = {full: alias for piece in earlier if "torch" in piece.fragment.text for full, alias in _imports(piece)}
    for length in range(name.count(".") + 1, 0, -1):
        parts = name.split(".")
        if (alias := aliases.get(".".join(parts[:length]))) and not _is_shadowed(file, alias):
            return ".".join([alias, *parts[length:]]), []
    if _is_shadowed(file, "torch"):
        return None
    for piece in earlier:
        if piece.kind not in ("function", "class") and (found := _IMPORT.search(piece.fragment.text)):
            start = piece.fragment.start + found.start()
            line = file.line_of(start)
            line_end = file.text[start + len(file.line_text(line)) : file.offset_of(line + 1)] or "\n"
            return name, [Edit(start, start, f"import torch{line_end}")]
    return None


def _imports(piece: Piece) -> list[tuple[str, str]]:
    if piece.kind in ("function", "class"):
        return []
    found = []
    for line in piece.fragment.statements:
        for node in line.body if isinstance(line, cst.SimpleStatementLine) else ():
            if isinstance(node, cst.Import):
                for alias in node.names:
                    full = alias.evaluated_name if alias.asname else alias.evaluated_name.partition(".")[0]
                    found.append((full, alias.evaluated_alias or full))
            elif isinstance(node, cst.ImportFrom) and node.module and not isinstance(node.names, cst.ImportStar):
                module = "." * len(node.relative) + (get_full_name_for_node(node.module) or "")
                names = [(alias.evaluated_name, alias.evaluated_alias) for alias in node.names]
                found += [(f"{module}.{name}", alias or name) for name, alias in names]
    return found


def _is_shadowed(file: SourceFile, name: str) -> bool:
    return re.search(rf"(?m)^\s*{name}\s*=[^=]", file.text) is not None
