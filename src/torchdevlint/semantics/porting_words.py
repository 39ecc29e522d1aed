"""The names and strings without which code holds nothing to port."""

from collections.abc import Iterable

from torchdevlint.semantics import cuda, device_takers, operators

# The functions of porting/device_choice.txt, and one that earlier releases wrote.
HELPERS = frozenset(
    """best_device_kind best_device has_accelerator unshared cuda_or_cpu saved_location wait_for_device seed_device
    get_device_rng_state set_device_rng_state move_to_best_device move_and_cast device_tensor_type as_tensor_type
    set_default_tensor_type remap_storage""".split()
)
_NEED_CHOOSER = frozenset({"cuda", "autocast", "is_cuda", "to", "cpu"}).union(
    name.rpartition(".")[2] for name in (*cuda.LOADERS, *cuda.SCALERS)
)
_WORDS = _NEED_CHOOSER.union(
    """is_cuda is_available device_count synchronize get_device to device type set_default_tensor_type pin_memory double
    float64 cpp_extension type_as as_tensor asarray numpy getattr get_device_module capturable accelerator devices gpus
    device_map device_ids DataParallel custom_fwd custom_bwd manual_seed manual_seed_all set_default_device split
    partition Parameter from_pretrained register_buffer data load_state_dict
    is_autocast_enabled get_autocast_gpu_dtype is_cpu data_parallel parallel vector_to_parameters new""".split(),
    operators.LEGACY_TYPES,
    cuda.CUDA_ONLY_PACKAGES,
    device_takers.CUDA_OR_CPU,
)
_STRINGS = ("cuda", "torch.cuda", "gpu", "nccl", "NCCL")


def may_concern(words: Iterable[str], strings: Iterable[str]) -> bool:
    return any(word in _WORDS or cuda.names_kernel_module(word) for word in words) or any(
        string.startswith(_STRINGS) for string in strings
    )


def may_need_chooser(words: Iterable[str], strings: Iterable[str]) -> bool:
    return not _NEED_CHOOSER.isdisjoint(words) or any(string.startswith("cuda") for string in strings)
