"""Source code that names a device, and where it may be written."""

from collections.abc import Iterator

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import lookups, reflection, tensors, timing
from torchdevlint.fixes.proofs.failures import calls_of
from torchdevlint.semantics import conventions, guarantees, operators

_TENSOR_FIELDS = frozenset({"shape", "dtype", "ndim", "device", "is_cuda"})
_TENSOR_SIGNS = operators.TENSOR_ONLY | operators.TORCH_ONLY | operators.ARRAY_LIKE | _TENSOR_FIELDS
_CHANGE_A_LIST = frozenset({"append", "extend", "insert", "pop", "remove", "clear"})
_LONGEST_TRAIL = 4


def copy_of(named: Site, place: Site) -> str | None:
    """The code at `named`, if it means the same at `place`."""
    node = named.node
    if ir.string_of(node) is not None:
        return named.code if named.is_on_one_line else None
    code, root = ir.dotted(node), ir.root_of(node)
    if code is None or type(root) is not ir.Name or named.file is not place.file:
        return None
    found = ir.definitions_at(root.name, place.node)
    if cls := ir.class_of_self(root):
        function = place.node.function
        own = function.parameters[:1] if function and function.owner is cls else []
        is_same = bool(own) and [binding.holder for binding in found] == own
    else:
        is_set_elsewhere = len(found) > 1 and any(
            each.holder.scope is not each.scope for each in found if not each.region
        )
        is_same = bool(found) and ir.definitions(root) == found and not is_set_elsewhere
    is_same = is_same and is_available(code, place) and not _may_change_inside(named, root, place)
    return code if is_same and timing.is_settled(place.project, node, place.node) else None


def _may_change_inside(named: Site, root: ir.Name, place: Site) -> bool:
    """After it was read there, a list grows, or an object goes to code that may set its attributes by their names."""
    start, end = named.node.done, (root.function or root.file.body).done
    reads = (each for each in ir.other_reads(root) if start < each.order <= end and each.function is root.function)
    later = [each for each in reads if each.function is not place.node.function or each.order < place.node.order]
    if root is named.node:
        return any(ir.attribute_on(each) in _CHANGE_A_LIST for each in later)
    if ir.class_of_self(root):
        is_elsewhere = named.node.function is not place.node.function
        return is_elsewhere and reflection.may_set(place.project, named.node)
    is_handed_on = any(ir.call_of(each) or ir.attribute_on(each) == "__dict__" for each in later)
    return is_handed_on and has_options_set_by_name(place)


def has_options_set_by_name(place: Site) -> bool:
    subjects = place.project.remembered(reflection.set_by_name, place.file)
    parses = (each.parent for file in lookups.near(place, "parse_args") for each in file.attributes("parse_args"))
    return not all(map(ir.class_of_self, subjects)) or any(
        "namespace" in getattr(each, "keywords", ()) for each in parses
    )


def is_available(code: str, place: Site) -> bool:
    """Whether a dotted name such as `args.device` has its value at this place, and is no comprehension's variable."""
    (root, *attributes) = code.split(".")
    if not ir.is_bound(root, place.node):
        return False
    if any(type(binding.holder) is ir.Clause for binding in ir.definitions_at(root, place.node)):
        return False
    function = place.node.function
    named = (each for name in attributes for each in lookups.stores(place.file, name))
    anywhere = [each for each in named if f"{code}.".startswith(f"{ir.dotted(each)}.")]
    setters = {setter for each in anywhere if (setter := each.function) and setter is not function}
    later = (call for setter in setters for call in calls_of(setter) if call.function is function)
    if any(call.order > place.node.order for call in later):
        return False
    stores = [each for each in anywhere if each.function is function]
    return not stores or any(each.statement.done < place.node.order for each in stores)


def can_read(name: ir.Name, place: ir.Instruction) -> bool:
    return ir.is_unchanged(name, place) and ir.is_bound(name.name, place)


def always_runs(site: Site) -> bool:
    """Whenever its function does."""
    function = site.node.function
    return function is not None and ir.leads_to(function.body, site.node)


def looks_like_tensor(name: str, place: Site) -> bool:
    """Enough for an unsafe fix to write `name.device`: the code makes this variable as a tensor or uses it as one."""
    if not ir.is_bound(name, place.node):
        return False
    found = ir.definitions_at(name, place.node)
    if any(binding.holder in place.activation.checked.calls.given_no_tensor for binding in found):
        return False
    known = tensors.tensors_in(place.project)
    reads = lookups.reads_at(name, place.node)
    if any(type(each.holder) is ir.Parameter and ir.is_const(each.holder.default, None) for each in found):
        # Only a use on this very path shows that an optional argument was given.
        reads = [read for read in reads if ir.runs_with(place.node, read)]
    return any(known.sure(read) or _is_used_as_tensor(read) for read in reads)


def _is_used_as_tensor(read: ir.Name) -> bool:
    parent, parameter = read.parent, ir.parameter(read)
    has_list = any(type(each) is ir.Collection and each.kind == "list" for each in parent.operands)
    return (
        ir.attribute_on(read) in _TENSOR_SIGNS
        or tensors.feeds_layer(read, guarantees.TENSOR_LAYERS | guarantees.RECURRENT_LAYERS)
        or ir.qualified(parameter and parameter.annotation) == "torch.Tensor"
        or (type(parent) is ir.Binary and not has_list)
        or (type(parent) is ir.Subscript and len(parent.index.items) > 1)
    )


def is_device(node: ir.Instruction, depth: int = _LONGEST_TRAIL) -> bool:
    """Whether `.to()` takes this for a device, and not for a dtype or a tensor."""
    if type(node) is ir.Name:
        values = ir.values(node) if depth else []
        if any(map(_names_indexed_cpu, values)):
            return False
        is_made = bool(values) and all(is_device(value, depth - 1) for value in values)
        uses = (read for read in ir.other_reads(node) if tensors.is_device_of_factory(read))
        is_shown = is_made or any(lookups.reads_the_same(node, read) for read in uses)
        return is_shown or (conventions.names_device(node.name) and _places_data(node))
    if type(node) is ir.Choice:
        return is_device(node.body, depth) and is_device(node.orelse, depth)
    if isinstance(node, ir.Attribute | ir.Subscript):
        return conventions.names_device(ir.last_name(node))
    return (ir.callee(node) == "torch.device" or lookups.is_text(node)) and not _names_indexed_cpu(node)


def _places_data(name: ir.Name) -> bool:
    """The code sends a model or an input there, or hands it on as a device. A new tensor is as often cast."""
    parts = (part for value in ir.values(name) for part in value.descendants)
    if any(ir.qualified(part).removeprefix("torch.") in operators.DTYPES for part in parts):
        return False
    for read in ir.other_reads(name):
        call = ir.call_of(read)
        if call is None or ir.method_of(call) != "to" or call.keywords.get("device") is read:
            return True
        root = ir.root_of(call)
        made = ir.values(root) if type(root) is ir.Name and not ir.qualified(root) else [ir.receiver_of(call)]
        if not made or not all(ir.callee(each) in guarantees.MAKERS for each in made):
            return True
    return False


def is_several(code: str, place: Site) -> bool:
    """Whether the code treats this name as a list of devices."""
    file, (root, _, last) = place.file, code.rpartition(".")
    for use in file.attributes(last) if root else file.reads_of(last):
        is_counted = lookups.taker(use) == "builtins.len" or getattr(use.parent, "source", None) is use
        is_item = type(use.parent) is ir.Subscript and use.parent.key is not None
        if not use.stored and (is_counted or is_item or lookups.keyword_of(use) in ("device_ids", "devices")):
            return True
    stored = map(ir.assigned_to, lookups.stores(file, last))
    held = stored if root else (each.value for each in ir.definitions_at(code, place.node))
    options = (each.parent for each in file.attributes("add_argument") if type(each.parent) is ir.Call)
    return any(map(lookups.is_sequence, held)) or any(
        "nargs" in call.keywords and f"--{last}" in map(ir.string_of, call.positional) for call in options
    )


def _names_indexed_cpu(node: ir.Instruction) -> bool:
    """A move to `cpu:0` copies even a tensor that is on the CPU."""
    return any((ir.string_of(part) or "").startswith("cpu:") for part in node.descendants)


def takes_any_device(factory: ir.Instruction) -> bool:
    return type(factory) is ir.Call and factory.keywords.keys() <= guarantees.PORTABLE_KEYWORDS


def fallbacks_of(name: str, function: Site) -> Iterator[ir.Usage]:
    """Of the first statement under each `if name is None`."""
    for part in function.node.descendants:
        match part:
            case ir.If(ir.Compare("is", ir.Name(tested), ir.Const(None)), body) if tested == name:
                yield body.statements[0].usage


def default_devices(function: ir.Routine | None) -> list[ir.Usage]:
    parameters = function.parameters if function else ()
    return [each.default.usage for each in parameters if each.default and conventions.names_device(each.name)]
