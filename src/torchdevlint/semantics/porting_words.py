"""The names and strings without which code holds nothing to port."""

from __future__ import annotations

from collections.abc import Iterable

from torchdevlint.semantics import cuda, operators

_NEED_CHOOSER = frozenset({"cuda", "autocast"}).union(
    name.rpartition(".")[2] for name in (*cuda.LOADERS, *cuda.SCALERS)
)
_WORDS = _NEED_CHOOSER.union(
    """is_cuda is_available device_count synchronize get_device to device type set_default_tensor_type pin_memory double
    float64 cpp_extension""".split(),
    operators.LEGACY_TYPES,
    cuda.CUDA_ONLY_PACKAGES,
)
_STRINGS = ("cuda", "torch.cuda", "nccl", "NCCL")


def may_concern(words: Iterable[str], strings: Iterable[str]) -> bool:
    return any(word in _WORDS or cuda.names_kernel_module(word) for word in words) or any(
        string.startswith(_STRINGS) for string in strings
    )


def may_need_chooser(words: Iterable[str], strings: Iterable[str]) -> bool:
    return not _NEED_CHOOSER.isdisjoint(words) or any(string.startswith("cuda") for string in strings)
