"""Whether a call may take operands from several devices, and where its result then is.

The linter's operator table decides where it classes every operand. Otherwise the call runs under a dispatch mode,
which judges the operators that it is made of. That is slow, but only calls whose operands disagree come here.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode

from torchdevlint.runtime.pretend import faults
from torchdevlint.runtime.pretend.culprits import report_meeting
from torchdevlint.runtime.pretend.tags import CPU, META, Tag, peek, put_new, tag_of, tensors_in
from torchdevlint.runtime.trial.patching import Args, Function, Kwargs, member_at
from torchdevlint.semantics.operator_table import OPERATORS
from torchdevlint.semantics.operators import ELEMENTWISE, Signature, signature

# Operators that need only this many leading operands together, and take the others from anywhere.
_LEADING = {
    **dict.fromkeys(["copy", "fill", "is_same_size", "is_set_to", "resize_as", "set", "_pack_padded_sequence"], 1),
    **dict.fromkeys(["_ctc_loss", "_assert_tensor_metadata"], 1),
    **dict.fromkeys(["select_scatter", "slice_scatter", "diagonal_scatter", "as_strided_scatter", "slice_inverse"], 1),
    **dict.fromkeys(["masked_fill", "index_fill"], 2),
}
# Elementwise, though torch does not tag them so.
_ELEMENTWISE = frozenset(["floor_divide", "smooth_l1_loss", "complex", "polar", "rsub"])
_ELEMENTWISE |= {"gt", "ge", "lt", "le", "ne", "copysign", "heaviside"}  # in place
# Tagged as elementwise, but checked before they get that far.
_STRICT = frozenset(["clamp", "clamp_min", "clamp_max"])
_RESULT_BESIDE_FIRST = frozenset(["logical_and", "logical_or", "logical_xor"])
_ARITHMETIC = frozenset(
    """add sub mul div pow eq ne lt le gt ge dist soft_margin_loss binary_cross_entropy
    binary_cross_entropy_with_logits""".split()
)
_FETCH_SCALARS = frozenset(["where", "hinge_embedding_loss"])  # from another GPU too, which the table cannot say
# Functions that only read the shape or the numbers of their other operands, or fetch them from wherever they are.
_FOLLOW_THE_FIRST = frozenset(
    """view_as expand_as reshape_as resize_as_ is_same_size is_set_to _has_compatible_shallow_copy_type result_type
    copy_ module_load new_tensor new_full full_like fill_ tensor_split ctc_loss __deepcopy__ __array_wrap__
    _pack_padded_sequence _pad_packed_sequence broadcast_tensors atleast_1d atleast_2d atleast_3d""".split()
)
_RECURRENT = frozenset(["lstm", "gru", "rnn_tanh", "rnn_relu"])


@cache
def _rows() -> dict[Function, Signature | None]:
    return {
        function: signature(name) for name in OPERATORS if (function := member_at(torch, name.removeprefix("torch.")))
    }


def call_mixed(function: Function, args: Args, kwargs: Kwargs, run: Function) -> Any:
    """`run` makes the call itself."""
    operands = tensors_in([*args, *kwargs.values()])
    tags = [tag_of(operand) for operand in operands]
    name = getattr(function, "__name__", "")
    for tag in tags:
        faults.settle_discarded_move(tag)
    if any(tag.device is META for tag in tags):
        result = run()  # torch judges this mix itself
        fallback = next(tag for tag in tags if tag.device is not META)
        for tensor in tensors_in([result]):
            put_new(tensor, Tag(META, ()) if tensor.is_meta else fallback)
        return result
    if name in _FOLLOW_THE_FIRST:
        return put_new(run(), tags[0])
    if name in _RECURRENT:  # the sizes of a packed batch stay on the CPU
        bound: list[Tensor] | None = [operand for operand in operands if operand.dtype is not torch.int64]
    else:
        bound = _bound_by_table(None if name in _FETCH_SCALARS else _rows().get(function), args, kwargs)
        # The table lets a 0-dim CPU operand pass wherever some call does, so only arithmetic can go by that.
        if bound is not None and len(bound) < len(operands) and name.rstrip("_") not in _ARITHMETIC:
            bound = None
    if bound is not None:
        tag = common_tag(name, bound) or _likeliest(tags)
        return put_new(run(), tag)
    with _Operators(name):
        result = run()
    return put_new(result, _likeliest(tags))


def _likeliest(tags: list[Tag]) -> Tag:
    return max(tags, key=lambda tag: (tag.on_gpu, bool(tag.route)))


def _bound_by_table(row: Signature | None, args: Args, kwargs: Kwargs) -> list[Tensor] | None:
    """The operands that must be on one device; None if the table does not speak of them all."""
    if row is None:
        return None
    classes = [*row.positional[: len(args)], *[row.variadic] * (len(args) - len(row.positional))]
    classes += [row.keywords.get(keyword, "") for keyword in kwargs]
    bound = []
    for kind, value in zip(classes, [*args, *kwargs.values()], strict=True):
        for tensor in tensors_in([value]):
            if not kind:
                return None
            if kind != ELEMENTWISE or not is_host_scalar(tensor):
                bound.append(tensor)
    return bound


def is_host_scalar(tensor: Tensor) -> bool:
    return (peek(tensor) or Tag(CPU, ())).device is CPU and tensor.dim() == 0


def common_tag(name: str, operands: list[Tensor]) -> Tag | None:
    """Reports those that are not with the others. The result is then where it was meant to be."""
    known = [(operand, tag) for operand in operands if (tag := peek(operand)) and tag.route]
    if not known:
        return None
    # Of two GPUs, the weights' is the one that was meant.
    other, meant = max(known, key=lambda each: (each[1].on_gpu, isinstance(each[0], torch.nn.Parameter)))
    for operand, _ in known:
        if tag_of(operand).device is not meant.device:  # read anew, since mending one may mend the next
            report_meeting(name, operand, other)
    return meant


class _Operators(TorchDispatchMode):  # type: ignore[misc]
    """A tensor without a tag was made inside the call, for the device that it is needed on."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or else the first call imports the compiler

    def __torch_dispatch__(self, operator: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if torch._C._dispatch_has_kernel_for_dispatch_key(operator.name(), "CompositeImplicitAutograd"):
            with self:  # inference mode has not taken it apart
                return operator.decompose(*args, **kwargs)
        tag = common_tag(self._name, _bound_by_operator(operator, args, kwargs))
        result = operator(*args, **kwargs)
        return put_new(result, tag) if tag else result


def _bound_by_operator(operator: Any, args: Args, kwargs: Kwargs) -> list[Tensor]:
    namespace, _, name = operator._schema.name.partition("::")
    name, operands = name.rstrip("_"), tensors_in([*args, *kwargs.values()])
    if namespace != "aten":
        return [operand for operand in operands if not is_host_scalar(operand)]
    if name in _LEADING:
        return operands[: _LEADING[name]]
    if name in ("index", "_unsafe_index"):
        return [args[0], *(index for index in operands[1:] if index.dim() and (tag := peek(index)) and tag.on_gpu)]
    if name in ("index_put", "_index_put_impl", "_unsafe_index_put"):
        is_filling = args[2].numel() == 1 and any(index.dtype is torch.bool for index in tensors_in(args[1]))
        return [args[0]] if args[2].dim() == 0 or (is_filling and not tag_of(args[2]).on_gpu) else [args[0], args[2]]
    if name == "where" and "out" not in kwargs:
        first = next((operand for operand in operands if (tag := peek(operand)) and tag.on_gpu), None)
        return [operand for operand in operands if operand is first or operand.dim()]
    if (torch.Tag.pointwise in operator.tags or name in _ELEMENTWISE) and name not in _STRICT:
        written = kwargs.get("out", args[0] if operator._schema.is_mutable or name in _RESULT_BESIDE_FIRST else None)
        passing = next((each for each in operands if each is not written and peek(each) and is_host_scalar(each)), None)
        return [operand for operand in operands if operand is not passing]  # a kernel takes one such number
    return operands
