"""Whether a value goes on to meet an operand on a given device, as far as its function shows."""

from collections.abc import Callable, Iterable, Iterator

from torchdevlint import ir
from torchdevlint.fixes.proofs import lookups, objects, users
from torchdevlint.fixes.proofs.failures import always_follows
from torchdevlint.linker import Project
from torchdevlint.semantics import conventions, guarantees, layers, libraries, operators

IsPlaced = Callable[[ir.Instruction], bool | None]  # None where only the expression's parts can tell

_LONGEST_TRAIL = 8
_SAME_DEVICE = guarantees.SAME_TENSOR | libraries.OUTPUT_FIELDS
_LEAVE = guarantees.MOVES | operators.GIVE_NO_TENSOR | {"type", "size"}


def meets(
    project: Project, start: ir.Instruction, reads: Iterable[ir.Instruction], is_placed: IsPlaced, *, has_dims: bool
) -> bool:
    """One of these reads, or a result of it, always meets a placed operand after `start`, where no mix is allowed."""
    waiting = [(read, has_dims) for read in reads]
    seen = {read for read, _ in waiting}
    while waiting:
        node, is_batch = waiting.pop()
        if not always_follows(project, start, node):
            continue
        partners, result, is_strict = _step(node)
        if (is_strict or is_batch) and any(_is_on(project, each, is_placed, _LONGEST_TRAIL) for each in partners):
            return True
        is_batch = _is_model_call(result) or (is_batch and not _may_be_scalar(result))
        fresh = [use for use in ir.uses(result) if use not in seen] if result else []
        seen.update(fresh)
        waiting += ((use, is_batch) for use in fresh)
    return False


def _step(node: ir.Instruction) -> tuple[list[ir.Instruction], ir.Instruction | None, bool]:
    """The operands that it meets here, the result that stays on its device, and whether even a scalar must be there."""
    parent = node.parent
    if isinstance(parent, ir.Binary | ir.Compare):
        return [each for each in _operands(parent) if each is not node], parent, False
    is_sign = type(parent) is ir.Unary and parent.operator != "await"
    if is_sign or type(parent) is ir.Subscript or ir.attribute_on(node) in _SAME_DEVICE:
        return [], parent, False
    listed = parent if type(parent) is ir.Collection else node
    call = ir.method_on(node) or listed.parent.parent
    if type(call) is not ir.Call or not (ir.method_on(node) or type(listed.parent) is ir.Argument):
        return [], None, False
    if (operands := _operands(call)) and node in operands:
        signature = _signature(call)
        is_strict = not (signature.pointwise or operators.ELEMENTWISE in signature.positional) if signature else True
        return [each for each in operands if each is not node], call, is_strict
    is_main = call.args and call.args[0].value is node and not ir.method_on(node)
    if is_main and _is_model_call(call) and not conventions.names_host_value(ir.last_name(node)):
        return [_model_of(call)], call, True
    return [], None, False


def _signature(call: ir.Call) -> operators.Signature | None:
    return operators.signature(ir.callee(call) or f"Tensor.{ir.method_of(call)}")


def _operands(node: ir.Instruction) -> list[ir.Instruction]:
    """Those that must share a device with the result."""
    if type(node) is ir.Binary or (type(node) is ir.Compare and lookups.compares_values(node)):
        return [node.left, node.right]
    if type(node) is not ir.Call or (ir.method_of(node) in _LEAVE and not ir.callee(node)):
        return []
    given = node.positional
    kinds = objects.layer_kinds(node.func)
    if signature := _signature(node):
        given = given if ir.callee(node) else [ir.receiver_of(node), *given]
        classes = [*signature.positional, *[signature.variadic] * len(given)]
        given = [each for each, mixing in zip(given, classes, strict=False) if mixing]
        given += (each for name, each in node.keywords.items() if signature.keywords.get(name))
    elif (kinds and kinds <= guarantees.RECURRENT_LAYERS) or conventions.names_loss(ir.name_of(node)):
        given = given[:2]
    else:
        return []
    return [part for each in given for part in lookups.members(each)]


def _model_of(call: ir.Call) -> ir.Instruction:
    return ir.receiver_of(call) if ir.method_of(call) in libraries.MODEL_ENTRY_POINTS else call.func


def _is_model_call(node: ir.Instruction | None) -> bool:
    if type(node) is not ir.Call or ir.callee(node) or not ir.is_path(model := _model_of(node)):
        return False
    name = ir.last_name(model)
    uses = (ir.attribute_on(use) for use in ir.same_values(model))
    is_used_as_one = not layers.MODULE_ATTRIBUTES.isdisjoint(uses) or any(map(ir.method_of, _values(model)))
    return not node.file.functions(name) and (conventions.names_model(name) or is_used_as_one)


def _may_be_scalar(node: ir.Instruction | None) -> bool:
    if type(node) is ir.Subscript:
        return not lookups.has_slice(node)
    is_loss = type(node) is ir.Call and ("loss" in ir.name_of(node) or conventions.names_loss(ir.name_of(node)))
    is_whole = type(node) is ir.Call and len(node.args) <= bool(ir.callee(node))
    return is_loss or (is_whole and node is not None and ir.name_of(node) in operators.REDUCTIONS | {"squeeze"})


def _values(node: ir.Instruction) -> list[ir.Instruction]:
    """What a variable or an attribute was given, or was unpacked from. Empty if it may hold anything else."""
    if type(node) is not ir.Name:
        return objects.attribute_values(node)
    found = [each.value or (type(each.holder) is ir.Assign and each.holder.value) for each in ir.definitions(node)]
    return [each for each in found if each] if all(found) else []


def _is_on(project: Project, node: ir.Instruction, is_placed: IsPlaced, depth: int) -> bool:
    if (answer := is_placed(node)) is not None or not depth:
        return bool(answer)
    if values := users.given_for(project, parameter) if (parameter := ir.parameter(node)) else _values(node):
        return all(_is_on(project, value, is_placed, depth - 1) for value in values)
    return any(_is_on(project, source, is_placed, depth - 1) for source in _sources(node))


def _sources(node: ir.Instruction) -> Iterator[ir.Instruction]:
    yield from _operands(node)
    if type(node) is ir.Unary and node.operator != "await":
        yield node.operand
    elif type(node) is ir.Subscript or (type(node) is ir.Attribute and node.name in _SAME_DEVICE):
        yield node.value
    elif ir.method_of(node) in layers.MODULE_RETURNS_SELF - _LEAVE:
        yield ir.receiver_of(node)
    elif type(node) is ir.Call and _is_model_call(node):
        yield from (_model_of(node), *node.positional[:1])
