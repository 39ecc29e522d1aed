"""CUDA's autocast, after the lists in torch's AMP documentation.

The CPU's own has other lists, and few CPUs are quick at half precision. So the work is done in float32, and only
the results have the types that a GPU gives them.
"""

from __future__ import annotations

import re
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map_only

from torchdevlint.runtime.pretend.tags import peek, put_new, tensors_in
from torchdevlint.runtime.trial import endings
from torchdevlint.runtime.trial.patching import Args, Function, Kwargs

_HALVES = (torch.float16, torch.bfloat16)
_MISSING_KERNEL = re.compile("(not implemented for '|Unsupported dtype )(Half|BFloat16)")
_WIDENING_PRODUCT = re.compile(r"Could not run 'aten::\w*mm\.dtype")
_TO_HALF = frozenset(
    """matmul linalg_matmul inner __matmul__ __rmatmul__ addbmm addmm addmv addr baddbmm bmm
    chain_matmul linalg_multi_dot conv1d conv2d conv3d conv_transpose1d conv_transpose2d
    conv_transpose3d conv_tbc convolution gru_cell lstm_cell rnn_tanh_cell rnn_relu_cell linear mm
    mv prelu einsum linalg_vecdot scaled_dot_product_attention multi_head_attention_forward lstm gru
    rnn_tanh rnn_relu""".split()
)
_TO_FLOAT32 = frozenset(
    """__pow__ __rdiv__ __rpow__ __rtruediv__ acos asin binary_cross_entropy_with_logits cosh
    cosine_embedding_loss cdist cosine_similarity cross_entropy cumprod cumsum dist erfinv exp expm1
    group_norm hinge_embedding_loss kl_div l1_loss layer_norm log log_softmax log10 log1p log2
    margin_ranking_loss mse_loss multilabel_margin_loss multi_margin_loss nll_loss norm normalize
    pdist poisson_nll_loss pow prod reciprocal rsqrt sinh smooth_l1_loss huber_loss soft_margin_loss
    softmax softmin softplus sum renorm tan triplet_margin_loss logsumexp interpolate
    linalg_vector_norm linalg_norm""".split()
)
_TO_WIDEST = frozenset(
    "addcdiv addcmul atan2 bilinear cross dot vdot grid_sample index_put scatter_add tensordot".split()
)


def call(function: Function, args: Args, kwargs: Kwargs, kind: str) -> Any:
    name = getattr(function, "__name__", "")
    if kwargs.get("out") is None and kwargs.get("dtype") is None:
        if name in _TO_HALF:
            return _cast(in_float32(function, args, kwargs), (torch.float32,), torch.get_autocast_dtype(kind))
        if name in _TO_FLOAT32:
            return in_float32(function, args, kwargs)
        if name in _TO_WIDEST and any(each.dtype is torch.float32 for each in tensors_in([*args, *kwargs.values()])):
            return in_float32(function, args, kwargs)
    # Other libraries register rules of their own, and torch's lists grow.
    try:
        return function(*args, **kwargs)
    except RuntimeError as error:
        is_mixed = len({each.dtype for each in tensors_in([*args, *kwargs.values()]) if each.is_floating_point()}) > 1
        if not is_mixed or name.endswith("_") or hasattr(error, endings.FAULT):
            raise
    return in_float32(function, args, kwargs)


def in_float32(function: Function, args: Args, kwargs: Kwargs) -> Any:
    args, kwargs = _cast((args, kwargs), _HALVES, torch.float32)
    return function(*args, **kwargs)


def after_missing_kernel(error: RuntimeError, function: Function, args: Args, kwargs: Kwargs) -> Any:
    """A GPU has kernels for half precision that the CPU lacks."""
    wider = next((each for each in [*args, kwargs.get("out_dtype")] if isinstance(each, torch.dtype)), None)
    if wider and _WIDENING_PRODUCT.search(str(error)):
        kwargs = {name: value for name, value in kwargs.items() if name != "out_dtype"}
        args, kwargs = _cast((tuple(each for each in args if each is not wider), kwargs), _HALVES, wider)
        return function(*args, **kwargs)
    dtype = next((each.dtype for each in tensors_in([*args, *kwargs.values()]) if each.dtype in _HALVES), None)
    name = getattr(function, "__name__", "")
    is_missing = _MISSING_KERNEL.search(str(error))
    if dtype is None or not is_missing or name.endswith("_") or name.startswith("linalg"):
        raise error
    return _cast(in_float32(function, args, kwargs), (torch.float32,), dtype)


def _cast(values: Any, sources: tuple[torch.dtype, ...], target: torch.dtype) -> Any:
    def cast(tensor: Tensor) -> Tensor:
        if tensor.dtype not in sources:
            return tensor
        return put_new(tensor.to(target), tag) if (tag := peek(tensor)) else tensor.to(target)

    return tree_map_only(Tensor, cast, values)
