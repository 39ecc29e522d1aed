"""The functions that ported code calls. Their source is device_choice.txt, and a project gets those that it needs."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from importlib.resources import files

from torchdevlint import ir
from torchdevlint.source.text import split_lines

MODULE = "device_choice"
KIND, BEST_DEVICE, HAS_ACCELERATOR, WAIT = "best_device_kind", "best_device", "has_accelerator", "wait_for_device"
UNSHARED, CUDA_OR_CPU, SAVED_LOCATION = "unshared", "cuda_or_cpu", "saved_location"
SEED, GET_RNG, SET_RNG = "seed_device", "get_device_rng_state", "set_device_rng_state"
MOVE, MOVE_AND_CAST = "move_to_best_device", "move_and_cast"
TENSOR_TYPE, AS_TYPE, SET_DEFAULT = "device_tensor_type", "as_tensor_type", "set_default_tensor_type"
MOVERS = (MOVE, MOVE_AND_CAST, AS_TYPE)

_RETIRED = "remap_storage"  # earlier releases wrote it
_MARKS = ("BEST_DEVICE", BEST_DEVICE, KIND)
_WITH_MPS = '    backends = {"mps": getattr(torch.backends, "mps", None), '
_WITHOUT_MPS = (
    "    # MPS is passed over, since it lacks float64. BEST_DEVICE=mps uses it all the same.\n    backends = {"
)


@cache
def _template() -> tuple[str, dict[str, str]]:
    """The head of the module, and the source of each function with what follows it."""
    head, *sources = re.split(r"(?m)^(?=def )", files(__package__).joinpath(f"{MODULE}.txt").read_text("utf-8"))
    return head, {source.removeprefix("def ").partition("(")[0]: source.rstrip() + "\n" for source in sources}


@ir.remembered
def helpers_in(file: ir.File) -> list[ir.Function]:
    """The functions that an earlier port added. Each reads the variable BEST_DEVICE, or calls one that does."""
    functions = (each for each in file.body.statements if type(each) is ir.Function)
    named = (each for each in functions if each.name.rstrip("_") in (*_template()[1], _RETIRED))
    return [
        each for each in named if any(word.rstrip("_") in _MARKS for word in each.usage.called | each.usage.strings)
    ]


def passes_over_mps(source: bytes | None) -> bool:
    return _WITHOUT_MPS.splitlines()[0].encode() in (source or b"")


def provided(file: ir.File) -> set[str]:
    """The names under which the file has helpers already."""
    imports = (each for top in file.body.statements if type(top) is ir.Import for each in top.names if each.member)
    imported = {each.name for each in imports if each.module.rpartition(".")[2] == MODULE}
    return imported | {each.name for each in helpers_in(file)}


def spellings_in(file: ir.File, is_of_project: Callable[[str], bool]) -> dict[str, str]:
    """A helper whose name the file, or a function that an `import *` may bring, has already gets underscores."""
    usage = file.usage
    taken = (usage.words - usage.attributes).union(usage.variables, usage.stores, usage.defined, file.aliases)
    taken = taken.union(*(part.usage.parameters for part in file.parts)) - provided(file)
    spellings = {helper: helper for helper in _template()[1]}
    for helper in spellings:
        while spellings[helper] in taken or is_of_project(spellings[helper]):
            spellings[helper] += "_"
    return spellings


def definitions(
    helpers: Collection[str], avoids_mps: bool, spellings: Mapping[str, str] = {}, unbound: Collection[str] = ()
) -> str:
    """Each function imports for itself the `unbound` modules that it needs."""
    sources = []
    for name, source in _template()[1].items():
        if name in helpers or (name == KIND and BEST_DEVICE in helpers):
            lines = split_lines(source.replace(_WITH_MPS, _WITHOUT_MPS) if avoids_mps else source)
            body = 2 if lines[1].lstrip().startswith('"""') else 1
            imports = [f"    import {module}\n" for module in unbound if f"{module}." in "".join(lines[body:])]
            sources.append("".join([*lines[:body], *imports, *["\n"][: len(imports)], *lines[body:]]))
    return re.sub(r"(?<![.\w])\w+", lambda word: spellings.get(word[0], word[0]), "\n\n".join(sources))


def module_additions(helpers: Iterable[str], existing: ir.File | None, avoids_mps: bool) -> str:
    """What the shared module lacks to have these helpers."""
    wanted = {BEST_DEVICE, *helpers}
    if existing is None:
        return _template()[0] + definitions(wanted, avoids_mps)
    added = definitions(wanted - existing.scope.bindings.keys(), avoids_mps)
    return f"\n\n{added}".replace("\n", existing.line_end) if added else ""
