"""What the project does with a value, and where it has one from, in code that the interpreter has not followed."""

from __future__ import annotations

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.linker import Project, names, values
from torchdevlint.linker.closure import closure
from torchdevlint.semantics import operator_table

_MOST_PLACES = 300
_DEEPEST = 10
_MOVES = ("to", "cuda", "type_as")
_HOST_MAKERS = frozenset({*operator_table.FACTORIES, "torch.tensor", "torch.from_numpy", "torch.Tensor"})
_Held = tuple[ir.Instruction, int | None]  # with its position, where the expression is a tuple that has the value


def onward(project: Project, *starts: ir.Instruction) -> Iterator[ir.Instruction]:
    """The expressions that may come to hold one of these values, an item of it or the result of a method of it."""
    held: list[_Held] = [(each, None) for each in starts]
    for node, position in held:
        if position is None:
            yield node
        if len(held) < _MOST_PLACES:
            held += [each for each in _next(project, node, position) if each not in held]


def _next(project: Project, node: ir.Instruction, position: int | None) -> Iterator[_Held]:
    parent, targets = node.parent, ir.targets_of(node)
    if type(parent) is ir.Collection and position is None:
        yield parent, parent.elements.index(node)
    elif type(parent) is ir.Subscript and not parent.stored:
        if position is None or ir.is_const(parent.key, position):
            yield parent, None
    elif type(parent) is ir.Choice and node is not parent.test:
        yield parent, position
    elif call := ir.method_on(node):
        yield call, None
    elif position is not None and targets and type(targets[0]) is ir.Collection:
        unpacked = (each for each in targets[0].elements[position : position + 1] if type(each) is ir.Name)
        yield from ((read, None) for each in unpacked for read in ir.reads(each.name, each.binding))
    else:
        yield from ((each, position) for each in values.destinations(project, node))


def is_moved(project: Project, node: ir.Instruction) -> bool:
    return any(_is_move(ir.method_on(each)) for each in onward(project, node))


def _is_move(call: ir.Call | None) -> bool:
    is_cast = call is not None and len(call.args) == 1 and ir.qualified(call.args[0].value).startswith("torch.")
    return ir.method_of(call) in _MOVES and not is_cast


def places_something(project: Project, device: ir.Parameter) -> bool:
    """The argument gets to a move, or to a call outside the project that takes it as its device."""

    def step(node: ir.Instruction) -> list[ir.Instruction]:
        cls, onward = ir.owner_of(node), values.destinations(project, node)
        family = {*names.lineage(project, cls), *names.subclasses(project, cls)} if cls else set()
        is_part = isinstance(node.parent, ir.Choice | ir.Logic) or ir.callee(ir.call_of(node)) == "torch.device"
        own = [
            each for each in onward if type(each) is not ir.Attribute or ir.class_of_self(ir.root_of(each)) in family
        ]
        return [ir.call_of(node) or node.parent] if is_part else own

    for use in closure(list[ir.Instruction](ir.reads(device.name, device.target.binding)), step):
        if (call := ir.call_of(use)) and ir.callee(call) != "torch.device":
            if ir.method_of(call) in _MOVES or (use in call.keywords.values() and not values.callees(project, call)):
                return True
    return False


def is_kept_by_another(project: Project, attribute: ir.Instruction) -> bool:
    """The function that sets this attribute hands its items, one by one, to constructors that store them."""
    items = list[ir.Instruction]()
    for read in (each for each in ir.same_values(attribute) if each.function is attribute.function):
        if type(read.parent) is ir.Subscript and not ir.is_number(read.parent.key):
            items.append(read.parent)
        elif isinstance(read.parent, ir.For | ir.Clause):
            items += values.destinations(project, read)
    stored = (each for each in onward(project, *items) if ir.Attribute in map(type, ir.targets_of(each)))
    return any(type(each) is ir.Name and each.function and each.function.name == "__init__" for each in stored)


def are_items_moved(project: Project, attribute: ir.Instruction) -> bool:
    """Code outside its class moves what this attribute holds, item by item."""
    reads = project.attributes(attribute.name, attribute.file) if type(attribute) is ir.Attribute else ()
    for read in (each for each in reads if not each.stored and not ir.class_of_self(each.value)):
        items = values.destinations(project, read) if isinstance(read.parent, ir.For | ir.Clause) else [read.parent]
        if any(_is_move(ir.method_on(each)) for each in items if type(each) is not ir.Attribute):
            return True
    return False


def is_unread(project: Project, attribute: ir.Instruction) -> bool:
    """Nothing else in the project reads this attribute of `self`."""
    if type(attribute) is not ir.Attribute or not (cls := ir.class_of_self(attribute.value)):
        return False
    heirs = names.subclasses(project, cls)
    family = {*heirs, *names.lineage(project, cls)}
    reads = [each for each in project.attributes(attribute.name, cls.file) if not each.stored and each is not attribute]
    objects = set(onward(project, *(call for each in heirs for call in names.calls_of(project, each))) if reads else ())
    return not any(ir.class_of_self(each.value) in family or each.value in objects for each in reads)


def is_on_host(project: Project, node: ir.Instruction, depth: int = _DEEPEST) -> bool:
    """All that it may hold is made on the CPU or brought there, and not moved since."""
    if ir.method_of(node) in ("cpu", "numpy"):
        return True
    if (made := ir.callee(node)) in _HOST_MAKERS or (made.count(".") == 1 and made.endswith("Tensor")):
        return type(node) is ir.Call and "device" not in node.keywords and not any(each.star for each in node.args)
    found = _inputs(project, node) if depth else []
    return bool(found) and all(is_on_host(project, each, depth - 1) for each in found)


def _inputs(project: Project, node: ir.Instruction) -> list[ir.Instruction]:
    match node:
        case ir.Subscript(value) | ir.Attribute(value, "data" | "T") | ir.Binary(left=value):
            return [value]
        case ir.Name() if not ir.parameter(node):
            return ir.values(node)
        case ir.Call() if ir.method_of(node) in (*_MOVES, "type") or "device" in node.keywords:
            return []
        case ir.Call() if ir.callee(node).startswith("torch."):
            return node.positional[:1]
        case ir.Call() if ir.method_of(node) and not values.callees(project, node):
            return [ir.receiver_of(node)]
    return values.sources(project, node) if isinstance(node, ir.Name | ir.Call | ir.Choice) else []
