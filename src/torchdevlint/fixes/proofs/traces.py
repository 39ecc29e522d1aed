"""Making a tensor follow another in traced code: the dtype that it must keep, and when that changes nothing."""

from __future__ import annotations

import libcst as cst

from torchdevlint.domain.facts import FileFacts
from torchdevlint.domain.sites import Site
from torchdevlint.flow import Flow, flow_of
from torchdevlint.fixes.proofs import partners, tensors
from torchdevlint.semantics import guarantees, operators
from torchdevlint.source import syntax

_FLOAT_FACTORIES = operators.SIZED_FACTORIES | {"eye", "linspace", "logspace"}
_DEFAULT_DTYPE = "get_default_dtype()"  # an importer may have set it
# `new_*` takes its layout from a sparse tensor, and TorchScript cannot ask for the default dtype.
_CHANGE_NEW_TENSORS = ("script", "set_default_tensor_type", "sparse", "to_sparse", "sparse_coo_tensor")
_CASTS = {"float": "float32", "double": "float64", "half": "float16", "long": "int64", "int": "int32", "bool": "bool"}


def following_is_safe(placed: Site, like: str, trace: Site, facts: FileFacts) -> bool:
    """The placed tensor always meets one on the device of `like`, so wherever the code worked it was there too."""
    flow = flow_of(placed.fragment)
    if any(file.index.uses(_CHANGE_NEW_TENSORS) for file in facts.modules):
        return False
    given = flow.definitions_at(like, placed.node)

    def is_placed(node: cst.CSTNode) -> bool | None:
        if type(node) is cst.Name and node.value == like:
            return flow.definitions(node) == given
        return False if syntax.method_of(node) in guarantees.MOVES else None

    # In arithmetic, either side may be a 0-dim tensor on the CPU.
    known = tensors.tensors_in(flow, in_arithmetic=True)
    reads = (read for binding in given for read in flow.reads(like, binding))
    is_batch = any(known.sure(read) is tensors.Sure.BATCH for read in reads) or _has_only_batches(trace)
    has_dims = is_batch and known.sure(placed.node) is tensors.Sure.BATCH
    return partners.meets(flow, placed.node, flow.uses(placed.node), is_placed, has_dims=has_dims)


def _has_only_batches(trace: Site) -> bool:
    """Of the example inputs."""
    call, flow = trace.node, flow_of(trace.fragment)
    if type(call) is not cst.Call or len(call.args) < 2:
        return False
    given = call.args[1].value
    held = flow.values(given) if type(given) is cst.Name else [given]
    inputs = [part.value for each in held if type(each) is cst.Tuple for part in each.elements] or held
    return bool(inputs) and all(tensors.tensors_in(flow).sure(each) is tensors.Sure.BATCH for each in inputs)


def factory_name(factory: Site) -> str:
    return flow_of(factory.fragment).callee(factory.node).removeprefix("torch.") if factory.is_checked else ""


def names_dtype(factory: Site) -> bool:
    return type(factory.node) is cst.Call and "dtype" in syntax.keywords(factory.node)


def dtype_of(tensor: Site) -> str | None:
    """Source code for its dtype, in which `torch` stands for the module. None if that cannot be told."""
    node = tensor.node
    if not tensor.is_checked:
        return None
    if syntax.dotted(node):
        return f"{syntax.dotted(node)}.dtype"
    if type(node) is cst.Call and (given := syntax.keywords(node).get("dtype")):
        return syntax.dotted(given)
    name = _dtype_name(flow_of(tensor.fragment), node)
    return f"torch.{name}" if name else None


def _dtype_name(flow: Flow, node: cst.CSTNode) -> str | None:
    if type(node) is not cst.Call or "dtype" in syntax.keywords(node):
        return None
    name, given = flow.name_of(node), syntax.positional(node)
    if not flow.callee(node).startswith("torch."):
        keeps_dtype = name in operators.RESHAPES or name == "unsqueeze"
        return _dtype_name(flow, syntax.receiver_of(node)) if keeps_dtype else _CASTS.get(syntax.method_of(node))
    if name in _FLOAT_FACTORIES or name in operators.LEGACY_TYPES:
        return operators.LEGACY_TYPES.get(name, _DEFAULT_DTYPE)
    kinds = {
        kind for value in {"full": given[1:], "arange": given, "tensor": given}.get(name, ()) for kind in _kinds(value)
    }
    return _DEFAULT_DTYPE if float in kinds else "int64" if kinds == {int} else None


def _kinds(value: cst.CSTNode) -> set[type | None]:
    if isinstance(value, cst.List | cst.Tuple):
        return {kind for each in value.elements for kind in _kinds(each.value)}
    if type(value) is cst.UnaryOperation:
        return _kinds(value.expression)
    is_size = syntax.last_name(value.value if type(value) is cst.Subscript else value) in ("size", "shape", "len")
    return {float if type(value) is cst.Float else int if type(value) is cst.Integer or is_size else None}
