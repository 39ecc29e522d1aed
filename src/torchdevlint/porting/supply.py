"""Give a ported file the helpers that it now calls: an import of the shared module, or the functions themselves."""

from collections.abc import Mapping
from typing import NamedTuple

from torchdevlint import ir
from torchdevlint.findings import Edit
from torchdevlint.porting import chooser
from torchdevlint.porting.habits import plain_name
from torchdevlint.porting.program import Program
from torchdevlint.semantics import cuda

_FLOAT64 = ("float64", "double", "DoubleTensor")
_FROM_ARRAYS = ("from_numpy", "as_tensor", "tensor")
_GIVE_DOUBLES = ("linspace", "logspace", "cumprod")


class Supply(NamedTuple):
    edits: list[Edit]  # each is enough alone; a later one serves a notebook whose imports stand under a magic
    imported: list[str]  # the helpers that come from the shared module


def supply(file: ir.File, program: Program, spellings: Mapping[str, str], module: str | None) -> Supply | None:
    """None if the file lacks no helper."""
    lacking = file.usage.variables - chooser.provided(file)
    helpers = [helper for helper, name in spellings.items() if name in lacking]
    if not helpers:
        return None
    first_use = min(read.order for helper in helpers for read in file.reads_of(spellings[helper]))
    user_line = file.line_of(next(each for each in file.body.statements if each.done > first_use).outer_span[0])
    imports = [each for each in file.body.statements if type(each) is ir.Import]
    earlier = {each: line for each in imports if (line := file.line_of(each.span[1])) < user_line}
    # A statement after a semicolon may go on for more lines.
    continued = {line for each in file.body.statements for line in range(*map(file.line_of, each.span))}
    earlier = {each: line for each, line in earlier.items() if line not in continued and not _is_joined(file, line)}

    # Variables such as OMP_NUM_THREADS are set before torch is imported, so it is imported no sooner than it was.
    imported = (each for top in earlier for each in top.names)
    has_torch = any(each.member == "*" or each.meaning.partition(".")[0] == "torch" for each in imported)
    is_shared = module and (has_torch or not ("torch" in file.usage.words or program.has(_sets_environment, "environ")))
    if is_shared:
        names = (helper if spellings[helper] == helper else f"{helper} as {spellings[helper]}" for helper in helpers)
        text = f"from {module} import {', '.join(sorted(names))}\n"
    else:
        unbound = [name for name in ("os", "torch") if not _is_imported(file, name, earlier)]
        base = [] if spellings[chooser.BEST_DEVICE] in chooser.provided(file) else [chooser.BEST_DEVICE]
        text = "\n\n" + chooser.definitions(base + helpers, avoids_mps(program), spellings, unbound)
    lines = (max(earlier.values()) + 1 if earlier else user_line, user_line)
    return Supply([_insertion(file, text, line) for line in lines], helpers if is_shared else [])


def _is_joined(file: ir.File, line: int) -> bool:
    return file.line_text(line).partition("#")[0].endswith("\\")


def _is_imported(file: ir.File, module: str, earlier: Mapping[ir.Import, int]) -> bool:
    found = file.scope.bindings.get(module, [])
    is_only_meaning = all(each.imported and each.imported.meaning == module for each in found)
    return is_only_meaning and any(each.holder in earlier for each in found)


def _insertion(file: ir.File, text: str, line: int) -> Edit:
    blank = next(count for count in range(3) if count == 2 or file.line_text(line + count).strip())
    spaced, offset = text + "\n" * (2 - blank) if text.startswith("\n") else text, file.offset_of(line)
    return Edit(offset, offset, (spaced if offset else spaced.lstrip()).replace("\n", file.line_end))


def _sets_environment(node: ir.Instruction) -> bool:
    is_set = type(node) is ir.Subscript and node.stored and plain_name(node.value) == "environ"
    return is_set and ir.last_name(node) != cuda.VISIBLE_DEVICES


def avoids_mps(program: Program) -> bool:
    """What runs on a Mac's CPU today would fail on its GPU."""
    return program.has_fallback and program.has(_may_be_float64, *_FLOAT64, *_FROM_ARRAYS)


def _may_be_float64(node: ir.Instruction) -> bool:
    """An array keeps the dtype that it has, which is float64 unless it was told otherwise."""
    if type(node) is not ir.Call or plain_name(node.func) not in _FROM_ARRAYS or "dtype" in node.keywords:
        return type(node) is ir.Attribute and node.name in _FLOAT64
    members = (each for each in node.descendants if type(each) is ir.Attribute and each.name in _GIVE_DOUBLES)
    if not node.keywords and any(plain_name(each.value) in ("np", "numpy") for each in members):
        return True
    match node.positional:
        case [] | [ir.Collection("list") | ir.Comprehension("list") | ir.Const(), *_]:
            return False
    move, taker = ir.method_on(node), ir.call_of(node)
    if move and ir.method_of(move) in ("to", "cuda"):
        return "device" in node.keywords or (len(move.positional) < 2 and "dtype" not in move.keywords)
    return "device" in node.keywords or (taker is not None and plain_name(taker.func) == "register_buffer")
