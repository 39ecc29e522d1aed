"""The Python half of a CUDA build."""

import sys

import torch


def patch(driver):
    core, cuda = torch._C, torch.cuda
    cuda.is_available, cuda.device_count = driver.is_available, driver.device_count
    cuda._lazy_init = cuda.init = driver.initialise
    cuda._exchange_device = cuda._maybe_exchange_device = core._cuda_setDevice = driver.exchange_device
    core._cuda_getDevice = driver.current_device
    cuda.synchronize = torch.accelerator.synchronize = driver.synchronize
    cuda.is_current_stream_capturing = lambda: False
    cuda.is_bf16_supported = lambda *_, **__: True
    cuda.current_stream = lambda device=None: torch.Stream(device="cuda")
    for kind in ("Float", "Double", "Half", "Long", "Int", "Byte", "Bool"):
        setattr(cuda, kind + "Tensor", legacy_type(kind))
    torch.set_default_tensor_type = set_default_tensor_type
    torch.UntypedStorage.to = lambda self, *, device, non_blocking=False: as_bytes(self).to(device).untyped_storage()
    torch.UntypedStorage.clone = lambda self: as_bytes(self).clone().untyped_storage()
    core._broadcast_coalesced, core._scatter, core._gather = broadcast, scatter, gather
    sys.modules["torch.nn.parallel.data_parallel"]._check_balance = lambda _: None
    cuda.nccl.is_available = lambda _: False


def legacy_type(kind):
    """A stand-in for torch.cuda.FloatTensor and its kin. Tensor.type() goes by the class name."""
    name, on_host = f"torch.cuda.{kind}Tensor", getattr(torch, kind + "Tensor")

    class Legacy(type):
        def __call__(cls, *args, device=None):
            return on_host(*args).cuda(device)

        def __instancecheck__(cls, value):
            return torch.is_tensor(value) and value.type() == name

    return Legacy(name, (), {"dtype": on_host.dtype, "is_cuda": True})


def set_default_tensor_type(kind):
    """Approximate: the real one also moves torch.Tensor(...)."""
    name = kind if isinstance(kind, str) else kind.__name__
    torch.set_default_device("cuda" if "cuda" in name else None)
    torch.set_default_dtype(getattr(torch, name.rpartition(".")[2]).dtype)


def as_bytes(storage):
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)


def broadcast(tensors, devices, _buffer_size):
    """As in torch/csrc/cuda/comm.cpp, the first device gets the source tensors themselves."""
    return [[tensor.to(f"cuda:{index}") for tensor in tensors] for index in devices]


def scatter(tensor, devices, sizes, dim, _streams):
    chunks = tensor.split(sizes, dim) if sizes else tensor.chunk(len(devices), dim)
    return [chunk.to(f"cuda:{index}") for chunk, index in zip(chunks, devices, strict=False)]


def gather(tensors, dim, index):
    return torch.cat([tensor.to("cpu" if index == -1 else f"cuda:{index}") for tensor in tensors], dim)
