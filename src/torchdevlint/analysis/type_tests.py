"""`isinstance`, `hasattr` and `type(x) is ...`, which tell tensors from arrays and wrappers from models."""

from __future__ import annotations

import re

from torchdevlint.analysis import joins
from torchdevlint.analysis.context import Context, handles
from torchdevlint.domain.conditions import FALSE, TRUE, Condition, atom, select
from torchdevlint.domain.devices import may_be_placed
from torchdevlint.domain.values import Call, Const, Either, Flag, Instance, Opaque, Species, Tensor, Value
from torchdevlint.source import syntax

_LAST_NAMES = re.compile(r"(\w+)(?![\w.])")
_PLAIN_TYPES = frozenset({"int", "float", "bool", "str", "bytes", "ndarray", "dict", "list", "tuple", "set"})
# A tensor may be one of these, or of what a variable or constant stands for.
_MAY_BE_TENSOR = re.compile(r"\w*(Tensor|Param|Variable|Buffer|Iterable|Sized|Collection)\w*|[^A-Z]\w*|[A-Z_]+")


@handles("builtins.isinstance", "builtins.hasattr", "torch.is_tensor")
def _test(context: Context, call: Call) -> Value:
    tested = call.get(1)
    kind = syntax.code_of(tested.site.node) if tested else "Tensor"
    condition = has_type(call.value(0) or Opaque(), kind, by_attribute=call.name == "builtins.hasattr")
    return Const(condition is TRUE) if condition is TRUE or condition is FALSE else Flag(condition)


def has_type(value: Value, kind: str, *, by_attribute: bool = False) -> Condition:
    """`kind` is the source code of the class or classes, or of the attribute's name."""
    if not by_attribute and "cuda" not in kind and (known := _is_tensor_of(value, kind)) is not None:
        return TRUE if known else FALSE
    if type(value) is Opaque:
        value.polymorphic |= not value.is_tensor
    if "Parallel" in kind or "DDP" in kind or "module" in kind:
        return _is_wrapped(value)
    return atom(gpu=-1) if "cuda" in kind else atom(value, ("type", kind))


def _is_tensor_of(value: Value, kind: str) -> bool | None:
    is_placed = type(value) is Opaque and value.array_like and may_be_placed(joins.device_of(value))
    names = set(_LAST_NAMES.findall(kind))
    if "Tensor" in names:
        return True if is_placed or type(value) is Tensor else None
    is_tensor = type(value) is Tensor or (type(value) is Opaque and value.known_tensor())
    if is_tensor and not any(_MAY_BE_TENSOR.fullmatch(name) for name in names - _PLAIN_TYPES):
        return False
    return None


def _is_wrapped(value: Value) -> Condition:
    if type(value) is Either:
        return select(value.condition, _is_wrapped(value.then), _is_wrapped(value.otherwise))
    if type(value) is Instance and value.species is Species.WRAPPER:
        return TRUE
    # Another caller may bring a wrapper, and both sides are then the author's call.
    return atom(gpu=-1)
