"""Whether a buffer that `forward` rebinds can get its new value through `.data`, which the first replica shares."""

from torchdevlint import ir
from torchdevlint.domain.events import ReplicaWrite
from torchdevlint.fixes.proofs import graph_uses, lookups, objects
from torchdevlint.semantics import guarantees

_GIVE_NO_GRAPH = frozenset({"detach", "data", "item", "size", "shape", "numel"})
_CAPTURE = ("jit", "onnx", "fx", "export", "to_torchscript")
_TRANSFORMS = ("vmap", "jacrev", "jacfwd", "hessian", "vjp", "jvp", "functional_call", "functorch")
_MAKE_NEW_MEMORY = guarantees.MAKERS - {"torch.as_tensor"}
_GIVE_BUFFERS = ("buffers", "named_buffers", "_buffers", "get_buffer", "keep_vars")


def rebinds_buffer(write: ReplicaWrite) -> bool:
    """Its class registers a tensor under this name, and gives it nothing but tensors without a graph."""
    node = write.site.node
    if not write.site.is_checked or type(node) is not ir.Attribute:
        return False
    value = ir.assigned_to(node)
    if value is None or objects.buffer_value(node) is None:
        return False
    stores = lookups.stores(write.site.file, write.name)
    if any(ir.is_const(ir.assigned_to(each), None) for each in stores):
        return False
    is_alone = ir.targets_of(value) == [node] and isinstance(value, ir.Binary | ir.Call)
    return is_alone and (graph_uses.is_under_no_grad(node) or _has_no_graph(value, node))


def _has_no_graph(value: ir.Instruction, buffer: ir.Attribute) -> bool:
    for part in (each for each in value.descendants if type(each) is ir.Name and not ir.qualified(each)):
        way = [each for each in part.ancestors if value.holds(each)]
        names = {each.name for each in way if type(each) is ir.Attribute}
        if names.isdisjoint(_GIVE_NO_GRAPH) and ir.dotted(part.parent) != ir.dotted(buffer):
            return False
    return True


def _names_torch_func(file: ir.File) -> bool:
    imported = (each.meaning for each in file.usage.imports)
    return any(
        f"{each}.".startswith("torch.func.") for each in (*imported, *map(ir.qualified, file.attributes("func")))
    )


def _may_be_given_a_tensor(write: ReplicaWrite) -> bool:
    """By a store other than an update in `forward`, or by loading with `assign`."""
    stores = (each for each in write.site.project.attributes(write.name, write.site.file) if each.stored)
    given = (ir.assigned_to(each) for each in stores if each is not write.site.node)
    is_fresh = (ir.callee(each) in _MAKE_NEW_MEMORY or type(each) is ir.Binary for each in given)
    return not all(is_fresh) or any("assign" in each.usage.keywords for each in lookups.near(write.site, "assign"))


def writing_through_is_safe(write: ReplicaWrite) -> bool:
    """No reader keeps the old tensor: neither a variable nor autograd, which saves the factors of a product."""
    made = objects.buffer_value(node) if type(node := write.site.node) is ir.Attribute else None
    is_fresh = ir.callee(made) in _MAKE_NEW_MEMORY
    if not is_fresh or any(file.usage.mentions(_GIVE_BUFFERS) for file in lookups.near(write.site, *_GIVE_BUFFERS)):
        return False
    if lookups.near(write.site, *_CAPTURE):
        return False  # TorchScript refuses a write to `.data`, and a trace leaves it out
    if lookups.near(write.site, *_TRANSFORMS) or any(map(_names_torch_func, lookups.near(write.site, "func"))):
        return False  # so do these, or they crash on it
    if _may_be_given_a_tensor(write):
        return False  # whoever gave it would see each new value
    for read in (each for each in write.site.project.attributes(write.name, node.file) if not each.stored):
        parent = read.parent
        is_term = type(parent) is ir.Binary and parent.operator in ("+", "-")
        is_shown = lookups.taker(read).startswith("builtins.") or (type(parent) is ir.Compare and parent.left is read)
        is_own = read.statement is write.site.node.statement
        if not (is_term or is_shown or is_own or ir.attribute_on(read) in _GIVE_NO_GRAPH | {"tolist", "clone", "t"}):
            return False
    return True
