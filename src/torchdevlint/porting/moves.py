"""`.cuda()`."""

from torchdevlint import ir
from torchdevlint.fixes.codemods.changes import (
    AddFirstArgument,
    Change,
    KeepOnly,
    MethodToFunction,
    Replace,
    ReplaceAttribute,
    Surround,
)
from torchdevlint.fixes.proofs import lookups, objects
from torchdevlint.fixes.proofs.tensors import tensors_in
from torchdevlint.porting import chooser, destinations, onward, shapes
from torchdevlint.porting.scan import Place, Scan
from torchdevlint.semantics import conventions, cuda, guarantees

_UNBOUND = ("torch.Tensor.cuda", "torch.nn.Module.cuda")
_KEYWORDS = frozenset({"device", "non_blocking", "memory_format"})


def read(scan: Scan, node: ir.Instruction) -> Place | None:
    if type(node) is ir.Attribute and node.name == "cuda" and not node.stored and not lookups.is_called(node):
        if scan.qualified(node) in _UNBOUND and type(node.parent) is not ir.Collection:  # as in a `map`
            return scan.rewrite(node, Replace(scan.site(node), scan.helper[chooser.MOVE]))
        return None if scan.qualified(node) else _called_later(scan, node)
    if shapes.text_of(node) == "cuda" and (call := ir.call_of(node)):
        is_fetched = scan.callee(call) == "builtins.getattr" and not scan.qualified(call.args[0].value)
        return _called_later(scan, call) if is_fetched or scan.callee(call) == "operator.methodcaller" else None
    if type(node) is ir.Call and shapes.is_cuda_move(scan, node):
        return as_map_location(scan, node) or _move(scan, node)
    return None


def _move(scan: Scan, call: ir.Call) -> Place | None:
    site, receiver, given = scan.site(call), ir.receiver_of(call), call.positional
    to = ReplaceAttribute(site.at(call.func), "to")
    if scan.qualified(call.func) in _UNBOUND:
        if call.keywords or len(given) not in (1, 2):
            return scan.obstacle(call, "works only with CUDA", "call `to` in its place")
        if given[1:]:
            return scan.rewrite(call, to, scan.given_to(chooser.BEST_DEVICE, given[1]))
        return scan.rewrite(call, to, Surround(site.at(given[0]), "", f", {scan.best_device}"))
    if _has_own_method(scan, receiver):
        return None  # the moves inside that method are ported
    if objects.attribute_values(call.func):
        return scan.obstacle(call, "calls a `cuda` that this class assigns itself", "port what it assigns")
    if _may_differ_from_to(scan, receiver) or not call.keywords.keys() <= _KEYWORDS or len(given) > 2:
        return scan.rewrite(call, MethodToFunction(site, scan.helper[chooser.MOVE]))
    flags = (Surround(site.at(flag), "non_blocking=") for flag in given[1:])
    return scan.rewrite(call, to, *_device_argument(scan, call), *flags)


def _device_argument(scan: Scan, call: ir.Call) -> list[Change]:
    given = shapes.argument(call, 0, "device")
    if given is None:
        return [AddFirstArgument(scan.site(call), destinations.device_for(scan, call))]
    if shapes.tensor_with(scan, given, "device") or shapes.is_cuda_name(given) or shapes.formatted_index(given):
        return []  # it follows, or is ported in its turn
    return [destinations.device_of_index(scan, given) or scan.given_to(chooser.BEST_DEVICE, given)]


def _may_differ_from_to(scan: Scan, receiver: ir.Instruction) -> bool:
    """Whether it may be an object of the project's with a `cuda` or a `to` of its own."""
    root, made = receiver, objects.constructors(receiver)
    while ir.method_of(root) and not scan.callee(root):
        root = ir.receiver_of(root)
    if tensors_in(scan.project).sure(receiver) or scan.callee(root) in guarantees.MAKERS:
        return False
    if ir.callee_path(receiver) == "super" and (cls := ir.owner_of(receiver)) and objects.has_only_torch_bases(cls):
        return False
    if scan.program.classes_with("cuda"):
        return not made or not all(scan.callee(call).startswith("torch.") for call in made)
    with_own_to = set(filter(scan.program.is_module_class, scan.program.classes_with("to")))
    name = ir.last_name(receiver)
    is_unknown_model = not made and (name == "self" or conventions.names_model(name))
    return bool(with_own_to) and (is_unknown_model or any(ir.name_of(call) in with_own_to for call in made))


def _has_own_method(scan: Scan, receiver: ir.Instruction) -> bool:
    cls = ir.class_of_self(receiver)
    classes = {cls.name} if cls else set(map(ir.name_of, objects.constructors(receiver)))
    return bool(classes) and classes <= scan.program.classes_with("cuda")


def as_map_location(scan: Scan, move: ir.Call) -> Place | None:
    """`lambda storage, place: storage.cuda(1)`. A storage's `to` is not a tensor's."""
    moved = ir.dotted(ir.receiver_of(move))
    match move.parent:
        case ir.Return(function=ir.Function(parameters=[_, _], name=name)):
            if moved == "storage" or ["map_location"] in map(shapes.receiving_names, scan.file.reads_of(name)):
                return scan.obstacle(move, "puts a checkpoint's storage on CUDA", "give `map_location` a device")
        case ir.Lambda(parameters=[storage, _]) as function if moved == storage.name:
            site, chosen, index = scan.site(function), shapes.chosen_in(function), shapes.argument(move, 0, "device")
            if "map_location" in shapes.receiving_names(chosen) or scan.taker(chosen) in cuda.LOADERS:
                if index is None:
                    return scan.rewrite(move, Replace(site, scan.best_device))
                return scan.rewrite(move, KeepOnly(site, site.at(index), f"{scan.helper[chooser.BEST_DEVICE]}(", ")"))
    return None


def _called_later(scan: Scan, method: ir.Instruction) -> Place | None:
    """`move = model.cuda`. A flag of that name is never called."""
    if any(map(lookups.is_called, onward.uses_of(scan, method))) or scan.callee(method) == "operator.methodcaller":
        return scan.obstacle(method, "needs CUDA, and is called under another name", "call it directly")
    return None
