"""The functions that ported code calls. Their source is device_choice.txt, and a project gets those that it needs."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import pairwise

import libcst as cst

from torchdevlint.porting.survey import Survey
from torchdevlint.semantics import porting_words
from torchdevlint.source.index import Index
from torchdevlint.source.outline import SourceFile
from torchdevlint.source.text import split_lines

MODULE = "device_choice"
KIND, BEST_DEVICE, HAS_ACCELERATOR, WAIT = "best_device_kind", "best_device", "has_accelerator", "wait_for_device"
UNSHARED, CUDA_OR_CPU, SAVED_LOCATION = "unshared", "cuda_or_cpu", "saved_location"
SEED, GET_RNG, SET_RNG = "seed_device", "get_device_rng_state", "set_device_rng_state"
MOVE, MOVE_AND_CAST = "move_to_best_device", "move_and_cast"
TENSOR_TYPE, AS_TYPE, SET_DEFAULT = "device_tensor_type", "as_tensor_type", "set_default_tensor_type"
MOVERS = (MOVE, MOVE_AND_CAST, AS_TYPE)

_WITH_MPS = '    backends = {"mps": getattr(torch.backends, "mps", None), '
_WITHOUT_MPS = (
    "    # MPS is passed over, since it lacks float64. BEST_DEVICE=mps uses it all the same.\n    backends = {"
)


@cache
def _template() -> tuple[str, dict[str, str]]:
    """The head of the module, and the source of each function with what follows it."""
    text = files(__package__).joinpath(f"{MODULE}.txt").read_text(encoding="utf-8")
    lines, functions = split_lines(text), [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    starts = [node.lineno - 1 for node in functions]
    sources = ("".join(lines[start:end]).rstrip() + "\n" for start, end in pairwise([*starts, len(lines)]))
    return "".join(lines[: starts[0]]), {node.name: source for node, source in zip(functions, sources, strict=True)}


def is_helper(index: Index) -> bool:
    """Whether this is a function that an earlier port added."""
    return index.name.rstrip("_") in porting_words.HELPERS and (
        "BEST_DEVICE" in index.strings or any(name.rstrip("_") in (BEST_DEVICE, KIND) for name in index.called)
    )


def passes_over_mps(source: bytes | None) -> bool:
    return _WITHOUT_MPS.splitlines()[0].encode() in (source or b"")


def provided(file: SourceFile) -> set[str]:
    """The names under which the file has helpers already."""
    imports = (each for piece in file.pieces if piece.kind in ("import", "star") for each in piece.index.imports)
    imported = {each.alias or each.member or "" for each in imports if each.module.rpartition(".")[2] == MODULE}
    return imported | {index.name for index in _functions(file) if is_helper(index)}


def _functions(file: SourceFile) -> Iterator[Index]:
    """A file in newer syntax than this Python's is one piece."""
    for piece in file.pieces:
        if piece.kind == "function":
            yield piece.index
        elif piece.kind == "star":
            yield from (file.index_of(each) for each in piece.fragment.statements if type(each) is cst.FunctionDef)


def spellings_in(file: SourceFile, survey: Survey) -> dict[str, str]:
    """A helper whose name the file, or a function that an `import *` may bring, has already gets underscores."""
    index = file.index
    taken = (index.words - index.attributes).union(index.variables, index.stores, index.defined, file.aliases)
    taken = taken.union(*(part.index.parameters for part in file.parts))
    taken = (taken - provided(file)) | survey.functions
    spellings = {}
    for helper in _template()[1]:
        spellings[helper] = helper
        while spellings[helper] in taken:
            spellings[helper] += "_"
    return spellings


def definitions(
    helpers: Collection[str], survey: Survey, spellings: Mapping[str, str] | None = None, unbound: Collection[str] = ()
) -> str:
    """Each function imports for itself the `unbound` modules that it needs."""
    sources = []
    for name, source in _template()[1].items():
        if name in helpers or (name == KIND and BEST_DEVICE in helpers):
            lines = split_lines(source.replace(_WITH_MPS, _WITHOUT_MPS) if survey.habits.avoids_mps else source)
            body = 2 if lines[1].lstrip().startswith('"""') else 1
            imports = [f"    import {module}\n" for module in unbound if f"{module}." in "".join(lines[body:])]
            sources.append("".join([*lines[:body], *imports, *["\n"][: len(imports)], *lines[body:]]))
    names = spellings or {}
    return re.sub(r"(?<![.\w])\w+", lambda word: names.get(word[0], word[0]), "\n\n".join(sources))


def module_text(helpers: Iterable[str], existing: SourceFile | None, survey: Survey) -> str | None:
    """The shared module with these helpers, which are added to any that it has. None if it is somebody else's."""
    wanted = {BEST_DEVICE, *helpers}
    if existing is None:
        return _template()[0] + definitions(wanted, survey)
    if not any(is_helper(piece.index) for piece in existing.binders.get(BEST_DEVICE, ())):
        return None
    added = definitions(wanted - existing.binders.keys(), survey)
    return existing.text + (f"\n\n{added}".replace("\n", existing.line_end) if added else "")
