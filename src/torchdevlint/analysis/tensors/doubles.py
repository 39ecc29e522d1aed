"""Tensors that are known to be float64, which MPS does not have."""

from torchdevlint.analysis.core import joins
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.tensors import arrays, mixing
from torchdevlint.domain import signs
from torchdevlint.domain.devices import Kind, alternatives, mps_named_at
from torchdevlint.domain.events import DoubleOnMps
from torchdevlint.domain.sites import Site
from torchdevlint.domain.tensors import Array, Tensor
from torchdevlint.domain.values import NONE, Call
from torchdevlint.semantics.words import words

_KEEP_DTYPE = words("""view reshape unsqueeze squeeze permute transpose t flatten clone detach contiguous expand repeat
    flip cpu cuda requires_grad_""")


def after_method(context: Context, tensor: Tensor, call: Call, result: Tensor) -> None:
    given = [value for value, _ in call.arguments]
    is_cast = call.name == "double" or (call.name in ("to", "type") and any(map(arrays.names_float64, given)))
    only_moves = len(given) == 1 + ("non_blocking" in call.keywords) and type(call.value(0)) is not Tensor
    if is_cast:
        result.double = call.site
    elif call.name in _KEEP_DTYPE or (result.move is not None and only_moves):
        result.double = tensor.double
    if is_cast or call.name == "to":
        check(context, result, call.site)


def after_factory(context: Context, call: Call, result: Tensor) -> None:
    dtype, data = call.value(None, "dtype"), joins.narrow(call.value(0, "data") or NONE)
    if arrays.names_float64(dtype):
        result.double = call.site
    elif type(data) is Array and data.is_double and len(call.positional) == 1 and not (dtype or call.more_keywords):
        result.double = data.site
    check(context, result, call.site)


def check(context: Context, tensor: Tensor, site: Site) -> None:
    if tensor.double is None or context.mode.errors_expected:
        return
    if any(signs.names_device_family(test.node.usage) for test in context.tests):
        return
    for leaf, conditions in alternatives(tensor.device):
        is_declared = "mps" in site.declared.targets and leaf.kind is Kind.CHOICE
        named = mps_named_at(leaf) or (leaf.origin.site if is_declared and leaf.origin else None)
        if named and mixing.is_reachable(context, conditions):
            context.emit(DoubleOnMps(site, tensor.double, named))
