"""What a function's bare text shows of the causes of device bugs. It errs towards seeing them."""

from __future__ import annotations

import re
from enum import Flag, auto
from functools import lru_cache
from typing import NamedTuple

from torchdevlint.semantics import conventions
from torchdevlint.source.lexing import code_only

_DEVICE_NAMES = ("cuda", "CUDA", "cpu", "gpu", "mps", "xpu", '"auto"', "'auto'")
_CAUSE_FOR_CALLERS = re.compile(r"\.(?:numpy|cpu|pin_memory|type|backward)\(|return_tensors")
_PLACING_DEFAULT = re.compile(r"= ?(?:torch.device\()?[\"'](?:cuda|auto)|use_(?:cuda|gpu)|device is None")
_OWN_CAUSE = re.compile(r"\.(?:(?:to|to_empty|npu|half|double|bfloat16|item|tolist|eval)\(|forward\b(?!\())")
_OWN_CAUSE_WORDS = ("requires_grad", "import ", "map_location")
_SIGNATURE_END = re.compile(r"\)\s*(?:->([^:]*))?:")
_RETURNS_PLAIN_DATA = re.compile(r"(?:int|float|bool|str|[Ll]ist|[Tt]uple|Union|Optional|[][,|\s])+")
_NAME = re.compile(r"[^\W\d][\w.]*\(?")
_INHERITED = re.compile(r"super\([^()]*\)\.(\w+)")
_BRACKET = re.compile(r"[()]|[(,]\s*(?:device=|\*\*)")
_ADDITIONS = (".append(", " += [", " = [")
_CONTAINER = r"(?:[\[{(]|(?:list|tuple|dict|OrderedDict)\(|[\w.]+\([^()\n]*\),)"
_KEPT = re.compile(rf"(?:self\.(\w+)(?::[^=\n]+)? ?= ?|return )(?:({_CONTAINER})|(\w+) *\n)")
_NAMED_CONTAINER = re.compile(rf"\n\s*(\w+)(?::[^=\n]+)? ?= ?{_CONTAINER}")


class Trait(Flag):
    NONE = 0
    OWN_CAUSE = auto()  # the function's own analysis sees all that can come of it
    NEEDS_CALLERS = auto()  # names a device or loads a file, where it matters whether its callers guard it
    CAUSE_FOR_CALLERS = auto()  # such as a CPU tensor that it returns or stores
    BUILDS_LAYERS = auto()
    COMPUTES_LOSS = auto()
    KEEPS_CONTAINER = auto()  # a plain one, which may hold layers


class Skim(NamedTuple):
    traits: Trait
    # Each dotted name that it uses, with `(` after one that it calls.
    names: tuple[str, ...]
    code: str
    returns_plain_data: bool


@lru_cache(maxsize=2048)
def skim(text: str) -> Skim:
    code = code_only(text).partition("def ")[2]
    signature = _SIGNATURE_END.search(code)
    body = code[signature.end() :] if signature else code
    traits = Trait.NONE
    if any(name in text for name in _DEVICE_NAMES):
        traits |= Trait.NEEDS_CALLERS
    if _CAUSE_FOR_CALLERS.search(body) or (traits and _PLACING_DEFAULT.search(text)):
        traits |= Trait.CAUSE_FOR_CALLERS
    ignores_device = "device" in code and "device" not in body
    if ignores_device or any(word in code for word in _OWN_CAUSE_WORDS) or _OWN_CAUSE.search(body):
        traits |= Trait.OWN_CAUSE
    if _keeps_container(body):
        traits |= Trait.KEEPS_CONTAINER
    names = dict.fromkeys([*_NAME.findall(code)[1:], *(f"self.{name}" for name in _INHERITED.findall(body))])
    is_plain = bool(signature and _RETURNS_PLAIN_DATA.fullmatch(signature[1] or ""))
    if any(conventions.names_loss(name.rstrip("(").rpartition(".")[2]) for name in names):
        traits |= Trait.COMPUTES_LOSS
    return Skim(traits, tuple(names), code, is_plain)


def _keeps_container(body: str) -> bool:
    kept = _KEPT.findall(body)
    named = set(_NAMED_CONTAINER.findall(body)) if any(variable for _, _, variable in kept) else ()
    holders = [variable or name for name, literal, variable in kept if literal or variable in named]
    # A list of dictionaries is a description of the model, not a part of it.
    return any(not name or not any(f"{name}{added}dict(" in body for added in _ADDITIONS) for name in holders)


def always_given_a_device(opening: str, code: str) -> bool:
    """Whether each call that starts like this has `device=` or `**` among its arguments."""
    start = code.find(opening)
    while start >= 0:
        nesting = 0
        for token in _BRACKET.finditer(code, start):
            nesting += token[0].startswith("(") - (token[0] == ")")
            if nesting == 0:
                return False
            if nesting == 1 and len(token[0]) > 1:
                break
        start = code.find(opening, start + 1)
    return True
