"""`isinstance`, `hasattr` and `type(x) is ...`, which tell tensors from arrays and wrappers from models."""

from collections.abc import Iterable, Iterator
from functools import reduce

from torchdevlint.analysis.core import contents, joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.core.state import conditions_on
from torchdevlint.domain import values
from torchdevlint.domain.conditions import FALSE, TRUE, Condition, atom, atoms, decide, either, implied, select
from torchdevlint.domain.devices import Device, may_be_placed
from torchdevlint.domain.tensors import Tensor
from torchdevlint.domain.values import Call, Const, Either, External, Flag, Instance, ObjectKind, Opaque, Value
from torchdevlint.semantics import conventions

_PLAIN_TYPES = frozenset({"int", "float", "bool", "str", "bytes", "ndarray", "dict", "list", "tuple", "set"})
_NO_MODULES = _PLAIN_TYPES | {"Tensor", "Mapping", "Sequence"}
_DICTIONARIES = frozenset({"dict", "Mapping", "MutableMapping"})
_SCALARS = frozenset({"int", "float", "bool", "str", "Number", "Real"})
_TENSOR = "torch.Tensor"
_OF_EVERY_TENSOR = frozenset({"cpu", "detach", "numpy", "item"})  # by these, code tells one from an array or a number


@FUNCTIONS.models("builtins.isinstance", "builtins.hasattr", "torch.is_tensor")
def _test(context: Context, call: Call) -> Value:
    kind = call.value(1) or External(_TENSOR)
    condition = has_type(call.value(0) or Opaque(), kind, by_attribute=call.name == "builtins.hasattr")
    return Const(condition is TRUE) if condition is TRUE or condition is FALSE else Flag(condition)


def has_type(value: Value, kinds: Value, *, by_attribute: bool = False) -> Condition:
    """`kinds` is the class or classes, or the attribute's name."""
    names = [_TENSOR if name.startswith("torch.") and name.endswith(".Variable") else name for name in _names(kinds)]
    is_about_cuda = any("cuda" in name for name in names)
    asks_for_tensor = _OF_EVERY_TENSOR.issuperset(names) if by_attribute else names == [_TENSOR]
    held = [each for each in joins.options(value) if not (type(each) is Const and type(each.value) in (int, float))]
    if asks_for_tensor and held and all(type(each) is Tensor for each in held):
        return TRUE  # the other side gets only plain numbers, which hold no fault
    if (known := _is_movable(value, names, by_attribute=by_attribute)) is not None:
        return TRUE if known else FALSE
    if not by_attribute and isinstance(value, values.Collection | values.Mapping):
        if names == [_TENSOR] or ("builtins.tuple" in names and getattr(value, "kind", "") == "tuple"):
            return FALSE if names == [_TENSOR] else TRUE
        if type(value) is values.Mapping and _DICTIONARIES.intersection(name.rpartition(".")[2] for name in names):
            return TRUE
    if not by_attribute and not is_about_cuda and (known := _is_tensor_of(value, names)) is not None:
        return TRUE if known else FALSE
    if not by_attribute and names and all(name.startswith("torch.nn.") for name in names):
        if isinstance(value, values.Collection | values.Mapping):
            return FALSE
        if type(value) is Either and {values.Collection, values.Mapping} & set(map(type, joins.options(value))):
            return select(value.condition, has_type(value.then, kinds), has_type(value.otherwise, kinds))
    if type(value) is Opaque:
        value.polymorphic |= not value.is_tensor
    if any("Parallel" in name or "DDP" in name or "module" in name for name in names):
        return _is_wrapped(value)
    # A legacy type tells the device too: `torch.FloatTensor` is the CPU's.
    is_legacy = all(name.startswith("torch.") and name.endswith("Tensor") and name != _TENSOR for name in names)
    if is_about_cuda:
        return atom(gpu=1 if is_legacy and all("cuda" in name for name in names) else -1)
    tested = atom(value, ("type", " ".join(names)), -1 if is_legacy and names else 0)
    return either(_is_tensor(value), tested) if by_attribute and asks_for_tensor else tested


def rules_out_tensor(conditions: Iterable[Condition], device: Device) -> bool:
    """Whether these conditions say that the unknown value which this device came from is no tensor."""
    return any(
        not outcome and type(part.left) is Opaque and part.left.device == device and part == _is_tensor(part.left)
        for condition in conditions
        for part, outcome in implied(condition)
    )


def has_passed_as_tensor(context: Context, value: Value) -> bool:
    return decide(_is_tensor(value), context.state.facts) is True


def has_failed_as_tensor(context: Context, value: object) -> bool:
    return type(value) is Opaque and decide(_is_tensor(value), context.state.facts) is False


def is_barred_to_tensor(context: Context, value: Value) -> bool:
    """Whether a test of this value's type on the way here would have turned a tensor away."""
    if type(value) is Opaque and not (value.polymorphic or value.is_tensor):
        return False  # it was never tested, and the path may hold the tests of thousands of finished calls
    answers = {_is_tensor(value): True}
    path = list(conditions_on(context.state.path))
    for test in (each for condition in path for each in atoms(condition) if each.left is value):
        if test.right[0] == "type" and {name.rpartition(".")[2] for name in test.right[1].split(" ")} <= _SCALARS:
            answers[test] = False
    return any(decide(condition, answers) is False for condition in path)


def _is_tensor(value: Value) -> Condition:
    return atom(value, ("type", _TENSOR))


def _names(kinds: Value) -> Iterator[str]:
    if isinstance(kinds, Either | values.Collection):
        for member in contents.members(kinds):
            yield from _names(member)
    else:
        yield str(kinds.value) if type(kinds) is Const else getattr(kinds, "name", "")


def _is_tensor_of(value: Value, kinds: list[str]) -> bool | None:
    is_placed = type(value) is Opaque and value.array_like and may_be_placed(joins.device_of(value))
    names = {kind.rpartition(".")[2] for kind in kinds}
    if "Tensor" in names:
        return True if is_placed or type(value) is Tensor else None
    may_match = any(map(conventions.names_tensor_class, names - _PLAIN_TYPES))
    return False if joins.is_tensor(value) and not may_match else None


def _is_movable(value: Value, kinds: list[str], *, by_attribute: bool) -> bool | None:
    """The tests by which a helper that moves anything tells a model or a tensor from a container."""
    options = list(joins.options(value))
    are_modules = all(map(joins.is_module, options))
    if by_attribute:
        can_move = are_modules or all(type(each) is Tensor for each in options)
        return True if can_move and kinds in (["to"], ["cuda"], ["cpu"]) else None
    if are_modules and "torch.nn.Module" in kinds:
        return True
    return False if are_modules and kinds and {each.rpartition(".")[2] for each in kinds} <= _NO_MODULES else None


def is_at_hand(wrapper: Value) -> Condition:
    """False on the side of a test that has found no wrapper, where this one was a candidate."""
    return atom(wrapper, ("at hand",))


def _is_wrapped(value: Value) -> Condition:
    if type(value) is Either and value.depth > 1:
        # The other side could not be worked back from a formula of so many paths.
        wrappers = [each for each in joins.options(value) if _is_wrapped(each) is TRUE]
        if len(wrappers) < len(list(joins.options(value))):
            return reduce(either, map(is_at_hand, wrappers), atom(gpu=-1))
    if type(value) is Either:
        return select(value.condition, _is_wrapped(value.then), _is_wrapped(value.otherwise))
    if type(value) is Instance and value.kind is ObjectKind.WRAPPER:
        return TRUE
    # Another caller may pass a wrapper, so the test stays undecided.
    return atom(gpu=-1)
