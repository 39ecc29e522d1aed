"""Tests of devices and of their availability that cannot do what was meant."""

from torchdevlint import ir
from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.domain.conditions import Condition, atom
from torchdevlint.domain.devices import Kind, host_origins
from torchdevlint.domain.events import DeviceComparison, UncalledProbe
from torchdevlint.domain.tensors import DeviceValue, Spelling, Tensor
from torchdevlint.domain.values import Const, External, Value
from torchdevlint.semantics import cuda, layers

_RANK = ("dim", "ndim", "ndimension")


def compared(context: Context, left: tuple[Value, ir.Instruction], right: tuple[Value, ir.Instruction]) -> None:
    if type(right[0]) is Const and right[0].value == 0 and ir.last_name(left[1]) in _RANK:
        _excuse_scalar(context, left[1].func if type(left[1]) is ir.Call else left[1])
    _check_device_comparison(context, left, right)


def _excuse_scalar(context: Context, rank: ir.Instruction) -> None:
    """`x.dim() == 0` provides for a scalar, which mixes with any device."""
    if type(rank) is ir.Attribute and ir.is_path(rank):
        value = context.evaluate(rank.value)
        for origin in host_origins(value.device) if type(value) is Tensor and not value.ndim else ():
            origin.excused = True


def _check_device_comparison(context: Context, *sides: tuple[Value, ir.Instruction]) -> None:
    for (device, device_node), (other, other_node) in (sides, sides[::-1]):
        found = list(joins.options(device))
        if not all(type(option) is DeviceValue and option.spelling is not Spelling.LOOSE for option in found):
            continue
        whole, sites = context.site(device_node), (context.site(device_node), context.site(other_node))
        texts = [option.value if type(option) is Const else None for option in joins.options(other)]
        if any(getattr(option, "is_presumed", False) for option in found) and "device" in context.facts.usage.defined:
            continue  # the object may be of this file's class, whose `device` may be a string
        if any(getattr(option, "is_presumed", False) for option in found) and _is_of_a_field(device_node):
            continue
        is_chosen = all(type(option) is DeviceValue and option.spelling is Spelling.OBJECT for option in found)
        if is_chosen and texts == ["cpu"] and context.state.gpu_side > 0:
            continue  # "never the CPU" is what the enclosing test has found too
        if _is_spelled_again(device_node, other_node):
            continue
        if all(type(option) is Const and option.site for option in joins.options(other)):
            literal = type(other_node) is ir.Const and ":" not in str(texts[0])
            context.emit(DeviceComparison(whole, *sites, with_string=True, family=texts[0] if literal else None))
        elif type(device) is DeviceValue and device.spelling is Spelling.OF_TENSOR and _lacks_index(other):
            context.emit(DeviceComparison(whole, *sites, with_string=False, family=None))


def _is_of_a_field(device: ir.Instruction) -> bool:
    """`self.options.device` is as likely a setting, and so a string, as the place of a tensor."""
    owner = device.value if type(device) is ir.Attribute else None
    return type(owner) is ir.Attribute and owner.name not in (*layers.LAYER_TENSORS, "data", "grad")


def _is_spelled_again(device: ir.Instruction, other: ir.Instruction) -> bool:
    """`d == "cpu" or d == torch.device("cpu")` provides for both spellings, and so is right as a whole."""
    whole = test = device.parent
    joiner = "or" if type(test) is ir.Compare and test.operator in ("==", "in") else "and"
    while type(whole.parent) is ir.Logic and whole.parent.operator == joiner:
        whole = whole.parent
    families = {text.partition(":")[0] for text in other.usage.strings}
    return any(
        families & {text.partition(":")[0] for text in each.usage.strings} and _can_match(device, each)
        for each in whole.descendants
        if type(each) is ir.Compare and each is not test
    )


def _can_match(device: ir.Instruction, test: ir.Compare) -> bool:
    right, shape = test.right, ir.shape_of(device)
    if ir.shape_of(test.left) == shape:
        return type(right) is ir.Call and not (right.usage.strings == {"cuda"} and len(right.args) == 1)
    return any(ir.shape_of(part) == shape for part in test.left.descendants)  # `d.type` or `str(d)`


def _lacks_index(value: Value) -> bool:
    """`torch.device("cuda")` itself. As one arm of a choice it is mostly compared to spare a move, harmlessly."""
    if type(value) is not DeviceValue or value.spelling is not Spelling.OBJECT:
        return False
    return value.device.kind is Kind.GPU and value.device.family == "cuda" and value.device.ordinal is None


def test_library_name(context: Context, value: External, node: ir.Instruction) -> Condition | None:
    if value.name not in cuda.PROBES:
        return None
    site = context.site(node)
    context.emit(UncalledProbe(site, value.name, site if site.name == value.name.rpartition(".")[2] else None))
    return atom(value.name, gpu=1)
