"""The device to write in the place of a bare `.cuda()`: that of what the value meets, one in scope, or the chooser's.

The first two are taken only where they are the same GPU in every run that worked.
"""

from collections.abc import Iterator
from itertools import islice

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import Change, KeepOnly, Replace
from torchdevlint.fixes.proofs import devices, lookups, objects
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.fixes.proofs.tensors import Sure, tensors_in
from torchdevlint.linker.closure import closure
from torchdevlint.porting import chooser, holders, shapes
from torchdevlint.porting.habits import plain_name
from torchdevlint.porting.scan import Scan
from torchdevlint.semantics import conventions, guarantees, operators

_KEEP_DEVICE = (
    (operators.SAME_DIMS | operators.RESHAPES | {"unsqueeze", "expand_as", "repeat", "t"}) - guarantees.MOVES - {"type"}
)
_TENSOR_METHODS = operators.TENSOR_ONLY | {"detach", "contiguous", "view"}
_REPLACE_WEIGHTS = ("weight_norm", "spectral_norm", "prune", "quantization", "parametrize")
_MOST_USES = 20


def device_for(scan: Scan, value: ir.Call) -> str:
    """`value` is the call that gives something on the current GPU."""
    found = islice(closure(list[ir.Instruction]([value]), lambda node: _next_uses(scan, node)), _MOST_USES)
    uses = [use for use in found if ir.runs_with(value, use) and not may_be_caught(scan.project, use)]
    met = (code for use in uses for code in _devices_met(scan, use, value))
    return next(met, None) or next(_devices_in_scope(scan, value), None) or scan.best_device


def is_tensor(scan: Scan, node: ir.Instruction) -> bool:
    """By how it is made, or by a use that a project's own bundle of tensors would not allow."""
    is_made = ir.method_of(node) in _TENSOR_METHODS or scan.callee(node) in guarantees.MAKERS
    if is_made or tensors_in(scan.project).sure(node):
        return True
    if type(node) is ir.Name and node.name != "self":
        reads = ir.other_reads(node)
        return any(ir.attribute_on(each) in _TENSOR_METHODS or type(each.parent) is ir.Binary for each in reads)
    is_parameter = ir.callee(node) == "builtins.next" and ir.iterated_name(node) == "parameters"
    return is_parameter or (type(node) is ir.Attribute and node.name in ("weight", "bias"))


def device_of_index(scan: Scan, node: ir.Instruction) -> Change | None:
    """For a call that asks for a GPU's number: `current_device()`, or `x.get_device()`, which is -1 on the CPU."""
    match node:
        case _ if scan.callee(node) == "torch.cuda.current_device":
            return Replace(scan.site(node), scan.best_device)
        case ir.Call(ir.Attribute(owner, "get_device"), []) if ir.is_path(owner) and not shapes.is_setting(scan, owner):
            if not scan.program.classes_with("get_device") or is_tensor(scan, owner):
                return KeepOnly(scan.site(node), scan.site(owner), "", ".device")
    return None


def _next_uses(scan: Scan, node: ir.Instruction) -> Iterator[ir.Instruction]:
    """Where the value, or something that is surely beside it, is used."""
    if ir.method_of(ir.method_on(node)) in _KEEP_DEVICE or scan.taker(node) == "torch.autograd.Variable":
        yield node.parent.parent
    yield from (read for read in holders.variable_reads(ir.targets_of(node)) if len(ir.definitions(read)) == 1)


def _devices_met(scan: Scan, use: ir.Instruction, place: ir.Instruction) -> Iterator[str]:
    known = tensors_in(scan.project, in_arithmetic=True)
    for other, is_demanded in _partners(scan, use):
        if is_demanded or known.sure(other) is Sure.BATCH:
            for source in dict.fromkeys((other, *known.on_same_device(other))):
                if type(source) is ir.Name and devices.can_read(source, place):
                    yield from (*_given_to(scan, source, place), f"{source.name}.device")
                elif _is_of_self(source) and source.statement is place.statement:
                    yield f"{ir.dotted(source)}.device"
    call, method = ir.call_of(use), place.function
    if call is None or call.positional[:1] != [use]:
        return
    if type(call.func) is ir.Name:
        yield from _given_to(scan, call.func, place)
    elif method and method is call.function and conventions.names_forward(method.name) and _is_of_self(call.func):
        kinds = objects.layer_kinds(call.func)
        moved = (ir.receiver_of(each) for each in method.body.descendants if ir.method_of(each) in guarantees.MOVES)
        moves_a_part = any((ir.dotted(each) or "").startswith("self") for each in moved)
        may_differ = moves_a_part or use.file.usage.mentions(_REPLACE_WEIGHTS)
        if kinds and kinds <= guarantees.PROJECTIONS and not may_differ:
            yield f"{ir.dotted(call.func)}.weight.device"


def _is_of_self(node: ir.Instruction) -> bool:
    return type(node) is ir.Attribute and ir.class_of_self(node.value) is not None


def _partners(scan: Scan, use: ir.Instruction) -> Iterator[tuple[ir.Instruction, bool]]:
    """What must share its device if it has a dimension, and whether the operation itself insists on such a tensor."""
    parent = use.parent
    others = [each for each in parent.operands if each is not use and type(each) is not ir.Spread]
    if type(parent) is ir.Binary or (type(parent) is ir.Update and use is parent.value):
        yield others[0], False
    if lookups.is_written_out(parent) and scan.taker(parent) in guarantees.CONCATENATIONS:
        yield from ((each, True) for each in others)
    whole = parent if type(parent) is ir.Collection else use
    if (call := ir.call_of(whole)) is None or len(given := call.positional[:2]) < 2 or whole not in given:
        return
    other, kinds, callee = given[given[0] is whole], objects.layer_kinds(call.func), scan.callee(call)
    is_loss = callee.startswith("torch.nn.functional.") and callee.endswith(("_loss", "cross_entropy"))
    is_loss |= bool(kinds) and all(map(guarantees.is_loss_layer, kinds))
    if kinds and kinds <= guarantees.RECURRENT_LAYERS and other is given[0]:
        yield other, False
    elif whole is use and (is_loss or callee in guarantees.TAKE_TWO_BATCHES):
        yield other, True


def _given_to(scan: Scan, name: ir.Name, place: ir.Instruction) -> Iterator[str]:
    """`device`, for a variable that holds `x.to(device)` or was made with `device=device`."""
    made, *more = shapes.values_of(name)
    if not more and made.order < place.order and (given := shapes.destination_of(scan, made)):
        code, root = ir.dotted(given), ir.root_of(given)
        # A model may move what it is given, so a device that is spelled as another one proves nothing.
        if code and conventions.names_device(plain_name(given)) and shapes.values_of(given) == [given]:
            yield from [code] if type(root) is ir.Name and devices.can_read(root, place) else ()


def _devices_in_scope(scan: Scan, place: ir.Instruction) -> Iterator[str]:
    file, runner, method = place.file, place.scope.runner, place.function
    for name in {**runner.bindings, **file.scope.bindings}:
        if conventions.names_device(name) and ir.is_bound(name, place):
            found = ir.definitions_at(name, place)
            is_sure = all(each.scope is runner for each in found) or (
                all(each.region is file.body and each.since < place.order for each in found)
                and not any(each.since < star.since for each in found for star in file.stars)
                and not _is_set_from_outside(scan, name)
            )
            if is_sure and all(_is_current_gpu(scan, each.value) for each in found):
                yield name
    if method and [each.name for each in method.parameters[:1]] == ["self"] and _class_has_device(scan, method, place):
        yield "self.device"


def _is_set_from_outside(scan: Scan, name: str) -> bool:
    return any(plain_name(each.value) != "self" for each in scan.program.named(lookups.stores, name))


def _class_has_device(scan: Scan, method: ir.Function, place: ir.Instruction) -> bool:
    """Its constructor sets `self.device` once, before it calls any method."""
    cls = method.owner
    own = objects.stores_by_class(place.file, "device").get(cls, [])
    if cls is None or len(own) != 1 or not _is_current_gpu(scan, ir.assigned_to(own[0])):
        return False
    constructor, statement = own[0].function, own[0].statement
    if constructor is None or constructor.name != "__init__" or statement.parent is not constructor.body:
        return False
    is_base = any(type(each.parent) is ir.Class for each in scan.program.named(lookups.mentions, cls.name))
    if is_base or _is_set_from_outside(scan, "device"):
        return False
    if constructor is method:
        return statement.done < place.order
    earlier = (each for each in place.file.reads_of("self") if constructor.body.order < each.order < statement.order)
    calls = filter(None, (ir.method_on(each) or ir.call_of(each) for each in earlier))
    return objects.has_only_torch_bases(cls) and all(ir.callee_path(each) == "super" for each in calls)


def _is_current_gpu(scan: Scan, node: ir.Instruction | None) -> bool:
    """`cuda:0` is not: any code may have picked another."""
    if type(node) is ir.Choice:
        return shapes.asks_for_gpu(scan, node.test) and _is_current_gpu(scan, node.body)
    if type(node) is not ir.Call:
        return shapes.text_of(node) == "cuda"
    name = shapes.device_name(scan, node)
    is_chosen = scan.calls_helper(node, chooser.BEST_DEVICE) and not node.args
    return is_chosen or (name is not node and _is_current_gpu(scan, name))
