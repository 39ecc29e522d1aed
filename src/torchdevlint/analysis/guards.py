"""Turn tests into conditions, and tell which of them ask whether a GPU is in use."""

from __future__ import annotations

import re
from collections.abc import Hashable

import libcst as cst

from torchdevlint.analysis import branches, expressions, joins
from torchdevlint.analysis.context import Context
from torchdevlint.domain import conditions
from torchdevlint.domain.conditions import FALSE, TRUE, Condition, atom, both, either, negate, select
from torchdevlint.domain.devices import Kind, leaves
from torchdevlint.domain.events import DeviceComparison, UncalledProbe
from torchdevlint.domain.values import (
    Collection,
    Const,
    DeviceValue,
    Either,
    External,
    Flag,
    Instance,
    Mapping,
    Opaque,
    Spelling,
    Tensor,
    Value,
)
from torchdevlint.semantics import conventions, cuda
from torchdevlint.source import syntax

_DEVICE_TEST = re.compile(r"(?i)\bdevice\b|_device\b|\bdevice_|backend|platform")
_LAST_NAMES = re.compile(r"\bcuda\b|\b\w+\b(?!\.)")
_NEVER_NONE = (Tensor, Instance, Collection, Mapping, DeviceValue, Flag)
# Each comparison as (test, whether it is negated).
_ORDERINGS: dict[type, tuple[str, bool]] = {
    cst.Equal: ("==", False),
    cst.NotEqual: ("==", True),
    cst.Is: ("==", False),
    cst.IsNot: ("==", True),
    cst.GreaterThan: (">", False),
    cst.LessThanEqual: (">", True),
    cst.LessThan: ("<", False),
    cst.GreaterThanEqual: ("<", True),
    cst.In: ("in", False),
    cst.NotIn: ("in", True),
}
_MIRRORED = {">": "<", "<": ">", "==": "=="}


def test(context: Context, node: cst.BaseExpression) -> Condition:
    context.testing += 1
    condition = _test(context, node)
    context.testing -= 1
    return condition


def _test(context: Context, node: cst.BaseExpression) -> Condition:
    if type(node) is cst.UnaryOperation and type(node.operator) is cst.Not:
        return negate(_test(context, node.expression))
    if type(node) is not cst.BooleanOperation:
        return truth(context, expressions.evaluate(context, node), node)
    is_and, left, found = type(node.operator) is cst.And, _test(context, node.left), [atom()]

    def right() -> None:
        found[0] = _test(context, node.right)

    context.tests.append(node.left)
    branches.branch(context, left if is_and else negate(left), right, lambda: None)
    context.tests.pop()
    return both(left, found[0]) if is_and else either(left, found[0])


def truth(context: Context, value: Value, node: cst.CSTNode) -> Condition:
    if type(value) is External and value.name in cuda.PROBES:
        spelled = context.site(node) if syntax.last_name(node) == value.name.rpartition(".")[2] else None
        context.emit(UncalledProbe(context.site(node), value.name, spelled))
        return atom(value.name, gpu=1)
    return _by_name(_truth(value), syntax.last_name(node))


def _by_name(condition: Condition, name: str) -> Condition:
    if condition.gpu or condition is TRUE or condition is FALSE or not (gpu := conventions.gpu_polarity(name)):
        return condition
    if condition.op == "not":
        return negate(condition.left._replace(gpu=-gpu))
    return condition._replace(gpu=gpu)


def _truth(value: Value) -> Condition:
    if type(value) is Flag:
        return value.condition
    if type(value) is Const:
        return TRUE if value.value else FALSE
    if type(value) is Either:
        return select(value.condition, _truth(value.then), _truth(value.otherwise))
    if type(value) is Opaque:
        return atom(value, gpu=conventions.gpu_polarity(value.name))
    if type(value) is Collection:
        items = value.items
        if not items.values and items.exact:
            return FALSE
        return TRUE if items.exact else atom(items)
    return atom() if type(value) is Mapping else atom(value)


def comparison(
    context: Context, operator: cst.BaseCompOp, left: tuple[Value, cst.CSTNode], right: tuple[Value, cst.CSTNode]
) -> Condition:
    relation, negated = _ORDERINGS[type(operator)]
    if relation != "in" and type(left[0]) is Const and type(right[0]) is not Const:
        left, right, relation = right, left, _MIRRORED[relation]
    if type(operator) in (cst.Equal, cst.NotEqual):
        _check_device_comparison(context, left, right)
    elif relation == "in" and type(right[0]) is Collection and right[0].items.exact and right[0].items.values:
        if all(type(item) is Const and item.site for item in right[0].items.values):
            _check_device_comparison(context, left, (right[0].items.values[0], right[1]))
    condition = _compare(relation, left[0], right[0], syntax.last_name(left[1]))
    return negate(condition) if negated else condition


def _compare(relation: str, left: Value, right: Value, name: str) -> Condition:
    if type(left) is Either:
        then, otherwise = (_compare(relation, side, right, name) for side in (left.then, left.otherwise))
        return select(left.condition, then, otherwise)
    for side in (left, right):
        if type(side) is DeviceValue and not joins.is_none(right):
            for leaf in leaves(side.device):
                if leaf.kind is Kind.HOST and leaf.origin:
                    leaf.origin.excused = True  # the code checks where this tensor is
    if type(left) is DeviceValue and left.device.kind is Kind.HOST and left.spelling is Spelling.LOOSE:
        if relation == "==" and type(right) is Const and right.site:
            return TRUE if right.value == "cpu" else FALSE
    if type(right) is not Const:
        gpu = _device_polarity(left if relation == "in" and type(left) is Const else right)
        subject = _key(right) if type(right) is not Collection else tuple(map(_key, right.items.values))
        return atom(_key(left), (f"{relation} value", subject), gpu)
    constant = right.value
    gpu = conventions.gpu_polarity(name) or conventions.gpu_polarity(left.name if type(left) is Opaque else "")
    if constant is None:
        if type(left) is Const or isinstance(left, _NEVER_NONE):
            return TRUE if joins.is_none(left) else FALSE
        return atom(left, conditions.NONE, -gpu)
    if type(left) is Const and relation == "==":
        return TRUE if left.value == constant else FALSE
    if isinstance(constant, bool) and relation == "==":
        return _by_name(_truth(left), name) if constant else negate(_by_name(_truth(left), name))
    if isinstance(constant, str):
        return atom(_key(left), (relation, constant), _device_polarity(right))
    if type(left) is Const and isinstance(left.value, int | float) and isinstance(constant, int | float):
        return TRUE if (left.value > constant if relation == ">" else left.value < constant) else FALSE
    if isinstance(constant, int | float) and not _splits_off_no_gpu(relation, constant, name):
        gpu = 0
    return atom(_key(left), (relation, constant), gpu if relation == ">" else -gpu)


def _splits_off_no_gpu(relation: str, number: float, name: str) -> bool:
    """`gpu >= 0`, `gpu != -1` and `world_size == 1` ask whether there is one; `local_rank == 0` does not."""
    return relation != "==" or number < 0 or (number <= 1 and conventions.names_count(name))


def _key(value: Value) -> Hashable:
    if type(value) is Const:
        return ("constant", value.value)
    return value.device if type(value) is DeviceValue else value


def _device_polarity(value: Value) -> int:
    """1 for a value that names an accelerator, -1 for one that names the CPU."""
    if type(value) is Collection:
        found = {_device_polarity(item) for item in value.items.values}
        return -1 if -1 in found else max(found, default=0)
    if type(value) is DeviceValue and value.spelling is not Spelling.OF_TENSOR:
        return {Kind.HOST: -1, Kind.GPU: 1}.get(value.device.kind, 0)
    if type(value) is Const and isinstance(value.value, str):
        family = value.value.partition(":")[0].lower()
        return -1 if family in ("cpu", "gloo") else int(family in (*cuda.ACCELERATORS, "gpu", "nccl"))
    return 0


def _check_device_comparison(context: Context, *sides: tuple[Value, cst.CSTNode]) -> None:
    for (device, device_node), (other, other_node) in (sides, sides[::-1]):
        found = list(joins.options(device))
        if not all(type(option) is DeviceValue and option.spelling is not Spelling.LOOSE for option in found):
            continue
        whole, sites = context.site(device_node), (context.site(device_node), context.site(other_node))
        texts = [option.value if type(option) is Const else None for option in joins.options(other)]
        is_chosen = all(type(option) is DeviceValue and option.spelling is Spelling.OBJECT for option in found)
        if is_chosen and texts == ["cpu"] and context.state.gpu_side > 0:
            continue  # "never the CPU" is what the enclosing test has found too
        if all(type(option) is Const and option.site for option in joins.options(other)):
            literal = type(other_node) is cst.SimpleString and ":" not in str(texts[0])
            context.emit(DeviceComparison(whole, *sites, with_string=True, family=texts[0] if literal else None))
        elif type(device) is DeviceValue and device.spelling is Spelling.OF_TENSOR and _lacks_index(other):
            context.emit(DeviceComparison(whole, *sites, with_string=False, family=None))


def _lacks_index(value: Value) -> bool:
    """`torch.device("cuda")` itself. As one arm of a choice it is mostly compared to spare a move, harmlessly."""
    if type(value) is not DeviceValue or value.spelling is not Spelling.OBJECT:
        return False
    return value.device.kind is Kind.GPU and value.device.family == "cuda" and value.device.ordinal is None


def is_guarded(context: Context) -> bool:
    """Whether this point may be reached only when the author knows that there is a GPU."""
    if context.state.gpu_side > 0 or context.tolerant:
        return True
    for node in context.tests:
        code = syntax.code_of(node)
        if _DEVICE_TEST.search(code) or any(conventions.gpu_polarity(word) for word in _LAST_NAMES.findall(code)):
            return True
    return False


def is_cuda_guarded(context: Context) -> bool:
    """Narrower than `is_guarded`: this point is reached only where there is a GPU, or its failure is handled."""
    return context.state.gpu_side > 0 or context.tolerant > 0
