"""The device to write in the place of a bare `.cuda()`: that of what the value meets, one in scope, or the chooser's.

The first two are taken only where they are the same GPU in every run that worked.
"""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from torchdevlint.fixes.codemods.changes import Change, KeepOnly, Replace
from torchdevlint.flow import Flow
from torchdevlint.fixes.proofs.failures import may_be_caught
from torchdevlint.porting import chooser, shapes
from torchdevlint.porting.scan import Scan
from torchdevlint.fixes.proofs import objects
from torchdevlint.fixes.proofs.tensors import Sure, tensors_in
from torchdevlint.semantics import conventions, cuda, guarantees, operators
from torchdevlint.source import syntax

_KEEP_DEVICE = (
    (operators.SAME_DIMS | operators.RESHAPES | {"unsqueeze", "expand_as", "repeat", "t"}) - guarantees.MOVES - {"type"}
)
_TENSOR_METHODS = operators.TENSOR_ONLY | {"detach", "contiguous", "view"}
_REPLACE_WEIGHTS = ("weight_norm", "spectral_norm", "prune", "quantization", "parametrize")
_MOST_USES = 20


def device_for(scan: Scan, value: cst.Call) -> str:
    """`value` is the call that gives something on the current GPU."""
    flow = scan.flow
    uses = [use for use in _uses(scan, value) if flow.runs_with(value, use) and not may_be_caught(flow, use)]
    met = (code for use in uses for code in _devices_met(scan, use, value))
    return next(met, None) or next(_devices_in_scope(scan, value), None) or scan.best_device


def is_tensor(scan: Scan, node: cst.CSTNode) -> bool:
    """By how it is made, or by a use that a project's own bundle of tensors would not allow."""
    flow = scan.flow
    if (
        tensors_in(flow).sure(node)
        or syntax.method_of(node) in _TENSOR_METHODS
        or scan.callee(node) in guarantees.MAKERS
    ):
        return True
    if type(node) is cst.Name and node.value != "self":
        reads = flow.other_reads(node)
        return any(
            flow.attribute_on(read) in _TENSOR_METHODS or type(flow.parents[read]) is cst.BinaryOperation
            for read in reads
        )
    is_parameter = flow.callee(node) == "builtins.next" and syntax.iterated_name(node) == "parameters"
    return is_parameter or (type(node) is cst.Attribute and node.attr.value in ("weight", "bias"))


def device_of_index(scan: Scan, node: cst.CSTNode) -> Change | None:
    """For a call that asks for a GPU's number: `current_device()`, or `x.get_device()`, which is -1 on the CPU."""
    if scan.callee(node) == "torch.cuda.current_device":
        return Replace(scan.site(node), scan.best_device)
    receiver = syntax.receiver_of(node)
    if syntax.method_of(node) != "get_device" or not syntax.is_path(receiver) or shapes.is_setting(scan, receiver):
        return None
    is_own = bool(getattr(node, "args", ())) or (
        bool(scan.survey.classes_with["get_device"]) and not is_tensor(scan, receiver)
    )
    return None if is_own else KeepOnly(scan.site(node), scan.site(receiver), "", ".device")


def _uses(scan: Scan, value: cst.CSTNode) -> list[cst.CSTNode]:
    """Where the value, or something that is surely beside it, is used."""
    flow, found = scan.flow, [value]
    for node in found:
        call = flow.call_of(node)
        following: list[cst.CSTNode] = []
        if syntax.method_of(method := flow.method_on(node)) in _KEEP_DEVICE and method:
            following = [method]
        elif call and scan.callee(call) == "torch.autograd.Variable":
            following = [call]
        for target in flow.targets_of(node):
            if type(target) is cst.Name:
                reads = flow.reads(target.value, flow.bindings[target])
                following += (read for read in reads if len(flow.definitions(read)) == 1)
        if len(found) < _MOST_USES:
            found += following
    return found


def _devices_met(scan: Scan, use: cst.CSTNode, place: cst.CSTNode) -> Iterator[str]:
    flow, known = scan.flow, tensors_in(scan.flow, in_arithmetic=True)
    for other, is_demanded in _partners(scan, use):
        if is_demanded or known.sure(other) is Sure.BATCH:
            for source in dict.fromkeys((other, *known.on_same_device(other))):
                if type(source) is cst.Name and _is_at_hand(flow, source, place):
                    yield from _given_to(scan, source, place)
                    yield f"{source.value}.device"
                elif (
                    type(source) is cst.Attribute
                    and flow.class_of_self(source.value)
                    and flow.statement(source) is flow.statement(place)
                ):
                    yield f"{syntax.dotted(source)}.device"
    call = flow.call_of(use)
    if call is None or syntax.positional(call)[:1] != [use]:
        return
    kinds, layer = objects.layer_kinds(flow, call.func), syntax.dotted(call.func)
    is_own = (
        type(call.func) is cst.Attribute
        and flow.class_of_self(call.func.value)
        and flow.function(call) is flow.function(place)
    )
    if is_own and kinds and kinds <= guarantees.PROJECTIONS and not scan.file.index.uses(_REPLACE_WEIGHTS):
        function = flow.function(place)
        if function and conventions.names_forward(function.name.value) and not _moves_a_part(scan, function):
            yield f"{layer}.weight.device"
    elif type(call.func) is cst.Name:
        yield from _given_to(scan, call.func, place)


def _moves_a_part(scan: Scan, method: cst.FunctionDef) -> bool:
    moves = (each for each in scan.inside([method.body]) if syntax.method_of(each) in guarantees.MOVES)
    return any((syntax.dotted(syntax.receiver_of(move)) or "").startswith("self") for move in moves)


def _partners(scan: Scan, use: cst.CSTNode) -> Iterator[tuple[cst.CSTNode, bool]]:
    """What must share its device if it has a dimension, and whether the operation itself insists on such a tensor."""
    flow = scan.flow
    parent = flow.parents[use]
    if type(parent) is cst.BinaryOperation:
        yield parent.right if use is parent.left else parent.left, False
    elif type(parent) is cst.AugAssign and use is parent.value:
        yield parent.target, False
    listed = flow.parents[parent] if type(parent) is cst.Element else None
    if isinstance(listed, cst.List | cst.Tuple) and scan.callee(flow.call_of(listed)) in guarantees.CONCATENATIONS:
        yield from ((each.value, True) for each in listed.elements if each is not parent and type(each) is cst.Element)
    call = flow.call_of(listed or use)
    given = syntax.positional(call)[:2] if call else []
    if call is None or (listed or use) not in given or len(given) < 2:
        return
    other, kinds, callee = given[given[0] is (listed or use)], objects.layer_kinds(flow, call.func), scan.callee(call)
    is_loss = callee.startswith("torch.nn.functional.") and callee.endswith(("_loss", "cross_entropy"))
    if kinds and kinds <= guarantees.RECURRENT_LAYERS and other is given[0]:
        yield other, False
    elif not listed and (
        is_loss or callee in guarantees.TAKE_TWO_BATCHES or (kinds and all(map(guarantees.is_loss_layer, kinds)))
    ):
        yield other, True


def _is_at_hand(flow: Flow, name: cst.Name, place: cst.CSTNode) -> bool:
    return flow.is_bound(name.value, place) and flow.is_unchanged(name, place)


def _given_to(scan: Scan, name: cst.Name, place: cst.CSTNode) -> Iterator[str]:
    """`device`, for a variable that holds `x.to(device)` or was made with `device=device`."""
    flow = scan.flow
    values = flow.values(name)
    made = values[0] if len(values) == 1 else None
    if type(made) is not cst.Call or not (syntax.method_of(made) == "to" or scan.callee(made) in guarantees.MAKERS):
        return
    given = shapes.argument(made, 0 if syntax.method_of(made) == "to" else None, "device")
    code, root = syntax.dotted(given), given and syntax.root_of(given)
    if code and type(root) is cst.Name and conventions.names_device(code.rpartition(".")[2]):
        # A model may move what it is given, so a device that is spelled as another one proves nothing.
        is_spelled = type(given) is cst.Name and flow.values(given)
        if not is_spelled and flow.start(made) < flow.start(place) and _is_at_hand(flow, root, place):
            yield code


def _devices_in_scope(scan: Scan, place: cst.CSTNode) -> Iterator[str]:
    flow, runner = scan.flow, scan.flow.scopes[place].runner
    for name in dict.fromkeys(name for scope in (runner, flow.module) for name in list(scope.bindings)):
        if conventions.names_device(name) and flow.is_bound(name, place):
            found = flow.definitions_at(name, place)
            is_local = all(each.scope is runner for each in found)
            is_early = all(each.region is flow.root and each.since < flow.start(place) for each in found)
            is_hidden = not is_local and any(each.since < star.since for each in found for star in flow.stars)
            is_hidden |= not is_local and name in scan.survey.set_from_outside
            if (is_local or is_early) and not is_hidden and all(_is_current_gpu(scan, each.value) for each in found):
                yield name
    function = flow.function(place)
    receiver = next(iter(syntax.parameters(function)), None) if function and flow.owner(function) else None
    if function and receiver and receiver.name.value == "self" and _class_has_device(scan, function, place):
        yield "self.device"


def _class_has_device(scan: Scan, method: cst.FunctionDef, place: cst.CSTNode) -> bool:
    """Its constructor sets `self.device` once, before it calls any method."""
    flow, cls = scan.flow, scan.flow.owner(method)
    own = objects.stores_by_class(flow, "device").get(cls, [])
    if cls is None or len(own) != 1 or cls.name.value in scan.survey.bases or "device" in scan.survey.set_from_outside:
        return False
    constructor, statement = flow.function(own[0]), flow.statement(own[0])
    if constructor is None or constructor.name.value != "__init__" or flow.parents[statement] is not constructor.body:
        return False
    if constructor is method:
        is_set = flow.spans[statement][1] < flow.start(place)
    else:
        earlier = (each for each in scan.inside([constructor.body]) if flow.start(each) < flow.start(statement))
        is_set = objects.has_only_torch_bases(flow, cls) and not any(
            syntax.dotted(each) == "self"
            and (flow.method_on(each) or flow.call_of(each))
            and syntax.callee_path(flow.call_of(each) or each) != "super"
            for each in earlier
        )
    return is_set and _is_current_gpu(scan, flow.assigned_to(own[0]))


def _is_current_gpu(scan: Scan, node: cst.CSTNode | None) -> bool:
    """`cuda:0` is not: any code may have picked another."""
    if type(node) is cst.IfExp:
        is_asked = scan.callee(node.test) == cuda.PROBE or scan.calls_helper(node.test, chooser.HAS_ACCELERATOR)
        return is_asked and _is_current_gpu(scan, node.body)
    if type(node) is cst.Call and scan.callee(node) == "torch.device":
        return len(node.args) == 1 and _is_current_gpu(scan, node.args[0].value)
    if type(node) is cst.Call:
        return scan.calls_helper(node, chooser.BEST_DEVICE) and not node.args
    return shapes.text_of(node) == "cuda"
