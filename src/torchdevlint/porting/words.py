"""The names and strings without which code holds nothing to port."""

from torchdevlint import ir
from torchdevlint.semantics import cuda, device_takers, operators

_NEED_CHOOSER = frozenset({"cuda", "autocast", "is_cuda", "to", "cpu"}).union(
    name.rpartition(".")[2] for name in (*cuda.LOADERS, *cuda.SCALERS)
)
_WORDS = _NEED_CHOOSER.union(
    """is_available device_count synchronize get_device device type set_default_tensor_type pin_memory double
    float64 cpp_extension type_as as_tensor asarray numpy getattr get_device_module capturable accelerator devices gpus
    device_map device_ids DataParallel custom_fwd custom_bwd manual_seed manual_seed_all set_default_device split
    partition Parameter from_pretrained register_buffer data load_state_dict
    is_autocast_enabled get_autocast_gpu_dtype is_cpu data_parallel parallel vector_to_parameters new""".split(),
    operators.LEGACY_TYPES,
    cuda.CUDA_ONLY_PACKAGES,
    device_takers.CUDA_OR_CPU,
)
_STRINGS = ("cuda", "torch.cuda", "gpu", "nccl", "NCCL")


def may_concern(part: ir.Instruction) -> bool:
    has_word = any(word in _WORDS or cuda.names_kernel_module(word) for word in part.usage.words)
    return has_word or any(string.startswith(_STRINGS) for string in part.usage.strings)


def may_need_chooser(file: ir.File) -> bool:
    return file.usage.mentions(_NEED_CHOOSER) or any(string.startswith("cuda") for string in file.usage.strings)
