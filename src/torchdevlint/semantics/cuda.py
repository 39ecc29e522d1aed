"""The `torch.cuda` and `torch.distributed` functions, checkpoints and deprecated spellings."""

from __future__ import annotations

from torchdevlint.semantics.operators import LEGACY_TYPES


def _under(prefix: str, names: str) -> frozenset[str]:
    return frozenset(f"{prefix}.{name}" for name in names.split())


ACCELERATORS = ("cuda", "mps", "xpu", "npu", "hpu", "mlu", "musa", "xla")
PROBES = frozenset(
    {
        *(f"torch.{family}.is_available" for family in (*ACCELERATORS, "accelerator")),
        *_under("torch.backends", "mps.is_available mps.is_built cudnn.is_available cuda.is_built"),
        "torch.cuda.is_initialized",
    }
)
DEVICE_COUNTS = frozenset(f"torch.{family}.device_count" for family in (*ACCELERATORS, "accelerator"))
MEMORY_COUNTERS = _under("torch.cuda", "memory_allocated max_memory_allocated memory_reserved max_memory_reserved")
# These raise on a machine without CUDA. Seeding, `empty_cache` and the plain memory counters do not.
NEEDS_CUDA = _under(
    "torch.cuda",
    """synchronize current_device set_device get_device_name get_device_properties get_device_capability
    current_stream default_stream Stream Event get_rng_state mem_get_info reset_peak_memory_stats
    reset_max_memory_allocated init CUDAGraph""",
) | {"torch.nn.parallel.data_parallel"}
# Recent releases answer False without a GPU.
NEEDED_CUDA_ONCE = _under("torch.cuda", "is_bf16_supported")
STREAMS = _under("torch.cuda", "Stream current_stream default_stream")
SYNCHRONISERS = frozenset({"synchronize", "wait", "wait_stream", "wait_event", "query", "barrier"})
CURRENT_DEVICE_SETTERS = ("set_device", "cuda.device(", "cuda.device_of(", "device_index")
CURRENT_DEVICE_USES = (
    "pin_memory",
    ".cuda()",
    "barrier()",
    "_object(",
    "_object_list(",
    "synchronize()",
    "empty_cache(",
)
DEFAULT_DEVICE_SETTERS = ("set_default_device", "set_default_tensor_type")

# Function -> the position of `map_location`.
LOADERS = {
    "torch.load": 1,
    "torch.jit.load": 1,
    "torch.hub.load_state_dict_from_url": 2,
    "torch.utils.model_zoo.load_url": 2,
}
COLLECTIVES = _under(
    "torch.distributed",
    """all_reduce broadcast reduce all_gather all_gather_into_tensor reduce_scatter reduce_scatter_tensor all_to_all
    all_to_all_single gather scatter send recv isend irecv""",
)
# Signs that a program starts its own workers on one machine, where the global rank is the local one.
SINGLE_NODE_SIGNS = ("localhost", "127.0.0.1", ".spawn(")
SPAWN_SIGNS = ("'spawn'", '"spawn"', "'forkserver'", '"forkserver"')
CHILD_PROCESS_SIGNS = ("subprocess", "Process(", "os.system", "os.exec", ".spawn(", "Pool(", "os.popen", "Popen")

# Name -> (advice, the name relative to `torch` that replaces it, a first argument that it then needs).
DEPRECATED: dict[str, tuple[str, str | None, str | None]] = {
    "torch.set_default_tensor_type": ("use `torch.set_default_dtype` and `torch.set_default_device`", None, None),
    "torch.cuda.amp.autocast": ('use `torch.amp.autocast("cuda")`', "amp.autocast", '"cuda"'),
    "torch.cuda.amp.GradScaler": ('use `torch.amp.GradScaler("cuda")`', "amp.GradScaler", '"cuda"'),
    "torch.cuda.amp.custom_fwd": ('use `torch.amp.custom_fwd(device_type="cuda")`', None, None),
    "torch.cuda.amp.custom_bwd": ('use `torch.amp.custom_bwd(device_type="cuda")`', None, None),
    "torch.cuda.memory_cached": ("use `torch.cuda.memory_reserved`", "cuda.memory_reserved", None),
    "torch.cuda.max_memory_cached": ("use `torch.cuda.max_memory_reserved`", "cuda.max_memory_reserved", None),
    **{
        f"torch.cuda.{name}": (f'use `torch.tensor(..., dtype=torch.{dtype}, device="cuda")`', None, None)
        for name, dtype in LEGACY_TYPES.items()
    },
}
