"""Making a tensor follow another in traced code: the dtype that it must keep, and when that changes nothing."""

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.fixes.proofs import lookups, partners, tensors
from torchdevlint.semantics import guarantees, operators

_FLOAT_FACTORIES = operators.SIZED_FACTORIES | {"eye", "linspace", "logspace"}
_DEFAULT_DTYPE = "get_default_dtype()"  # an importer may have set it
# `new_*` takes its layout from a sparse tensor, and TorchScript cannot ask for the default dtype.
_CHANGE_NEW_TENSORS = ("script", "set_default_tensor_type", "sparse", "to_sparse", "sparse_coo_tensor")
_CASTS = {"float": "float32", "double": "float64", "half": "float16", "long": "int64", "int": "int32", "bool": "bool"}


def following_is_safe(placed: Site, like: str, trace: Site) -> bool:
    """The placed tensor always meets one on the device of `like`, so wherever the code worked it was there too."""
    if any(file.usage.mentions(_CHANGE_NEW_TENSORS) for file in lookups.near(placed, *_CHANGE_NEW_TENSORS)):
        return False
    given = ir.definitions_at(like, placed.node)

    def is_placed(node: ir.Instruction) -> bool | None:
        if type(node) is ir.Name and node.name == like:
            return ir.definitions(node) == given
        return False if ir.method_of(node) in guarantees.MOVES else None

    # In arithmetic, either side may be a 0-dim tensor on the CPU.
    known = tensors.tensors_in(placed.project, in_arithmetic=True)
    reads = lookups.reads_at(like, placed.node)
    is_batch = any(known.sure(read) is tensors.Sure.BATCH for read in reads) or _has_only_batches(trace)
    has_dims = is_batch and known.sure(placed.node) is tensors.Sure.BATCH
    return partners.meets(placed.project, placed.node, ir.uses(placed.node), is_placed, has_dims=has_dims)


def _has_only_batches(trace: Site) -> bool:
    """Of the example inputs."""
    call = trace.node
    if type(call) is not ir.Call or len(call.args) < 2:
        return False
    held = lookups.held(call.args[1].value)
    inputs = [part for each in held if getattr(each, "kind", "") == "tuple" for part in lookups.members(each)] or held
    return bool(inputs) and all(tensors.tensors_in(trace.project).sure(each) is tensors.Sure.BATCH for each in inputs)


def factory_name(factory: Site) -> str:
    return ir.callee(factory.node).removeprefix("torch.") if factory.is_checked else ""


def names_dtype(factory: Site) -> bool:
    return type(factory.node) is ir.Call and "dtype" in factory.node.keywords


def dtype_of(tensor: Site) -> str | None:
    """Source code for its dtype, in which `torch` stands for the module. None if that cannot be told."""
    node = tensor.node
    if not tensor.is_checked:
        return None
    if ir.dotted(node):
        return f"{ir.dotted(node)}.dtype"
    if type(node) is ir.Call and (given := node.keywords.get("dtype")):
        return ir.dotted(given)
    name = _dtype_name(node)
    return f"torch.{name}" if name else None


def _dtype_name(node: ir.Instruction) -> str | None:
    if type(node) is not ir.Call or "dtype" in node.keywords:
        return None
    name, given = ir.name_of(node), node.positional
    if not ir.callee(node).startswith("torch."):
        keeps_dtype = name in operators.RESHAPES or name == "unsqueeze"
        return _dtype_name(ir.receiver_of(node)) if keeps_dtype else _CASTS.get(ir.method_of(node))
    if name in _FLOAT_FACTORIES or name in operators.LEGACY_TYPES:
        return operators.LEGACY_TYPES.get(name, _DEFAULT_DTYPE)
    kinds = {
        kind for value in {"full": given[1:], "arange": given, "tensor": given}.get(name, ()) for kind in _kinds(value)
    }
    return _DEFAULT_DTYPE if float in kinds else "int64" if kinds == {int} else None


def _kinds(value: ir.Instruction) -> set[type | None]:
    if lookups.is_written_out(value):
        return {kind for each in lookups.members(value) for kind in _kinds(each)}
    if type(value) is ir.Unary:
        return _kinds(value.operand)
    is_size = ir.last_name(value.value if type(value) is ir.Subscript else value) in ("size", "shape", "len")
    return {float if lookups.is_literal(value, float) else int if lookups.is_literal(value, int) or is_size else None}
