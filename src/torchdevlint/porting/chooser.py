"""The functions that ported code calls. Their source is device_choice.txt, and a project gets those that it needs."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from torchdevlint.source.outline import Piece, SourceFile
from torchdevlint.source.text import split_lines

MODULE = "device_choice"
BEST_DEVICE, HAS_ACCELERATOR, WAIT, REMAP = "best_device", "has_accelerator", "wait_for_device", "remap_storage"
MOVE, MOVE_AND_CAST = "move_to_best_device", "move_and_cast"
TENSOR_TYPE, AS_TYPE, SET_DEFAULT = "device_tensor_type", "as_tensor_type", "set_default_tensor_type"


class _Helper(NamedTuple):
    source: str
    parameters: frozenset[str]


@cache
def _template() -> tuple[str, dict[str, _Helper]]:
    """The head of the module, and its functions."""
    text = files(__package__).joinpath(f"{MODULE}.txt").read_text(encoding="utf-8")
    lines, functions = split_lines(text), [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    helpers = {
        node.name: _Helper(
            "".join(lines[node.lineno - 1 : node.end_lineno]), frozenset(each.arg for each in node.args.args)
        )
        for node in functions
    }
    return "".join(lines[: functions[0].lineno - 1]), helpers


def defines_helper(piece: Piece) -> bool:
    """Whether this is a function that an earlier port added."""
    index = piece.index
    helper = _template()[1].get(index.name.rstrip("_")) if piece.kind == "function" else None
    if helper is None or not helper.parameters <= set(index.parameters):
        return False
    return "BEST_DEVICE" in index.strings or any(name.rstrip("_") == BEST_DEVICE for name in index.called)


def provided(file: SourceFile) -> set[str]:
    """The names under which the file has helpers already."""
    imports = (each for piece in file.pieces if piece.kind in ("import", "star") for each in piece.index.imports)
    imported = {each.alias or each.member or "" for each in imports if each.module.rpartition(".")[2] == MODULE}
    return imported | {piece.index.name for piece in file.pieces if defines_helper(piece)}


def spellings_in(file: SourceFile) -> dict[str, str]:
    """A helper whose name the file uses for something else gets underscores after it."""
    index = file.index
    taken = (index.words - index.attributes).union(index.variables, index.stores, index.defined, file.aliases)
    taken = taken.union(*(part.index.parameters for piece in file.pieces for part in (piece, *piece.members)))
    taken -= provided(file)
    spellings = {}
    for helper in _template()[1]:
        spellings[helper] = helper
        while spellings[helper] in taken:
            spellings[helper] += "_"
    return spellings


def definitions(helpers: Collection[str], spellings: Mapping[str, str] | None = None) -> str:
    source = "\n\n".join(helper.source for name, helper in _template()[1].items() if name in helpers)
    names = spellings or {}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), source)


def module_text(helpers: Iterable[str], existing: SourceFile | None) -> str | None:
    """The shared module with these helpers, which are added to any that it has. None if it is somebody else's."""
    wanted = {BEST_DEVICE, *helpers}
    if existing is None:
        return _template()[0] + definitions(wanted)
    if BEST_DEVICE not in existing.binders:
        return None
    added = definitions(wanted - existing.binders.keys())
    return existing.text + (f"\n\n{added}".replace("\n", existing.line_end) if added else "")
