"""The state and the memory of the pretend GPUs, modelled on torch/cuda/__init__.py."""

import os
from itertools import takewhile

import torch


class Driver:
    def __init__(self, shim, gpus):
        self.shim = shim
        self.visible = None  # fixed when the driver starts
        self.started_in = None  # a process id
        self.in_flight = []  # non_blocking copies to the CPU that have not landed
        self.install(gpus)

    def install(self, gpus):
        self.installed = gpus
        self.shim.oracle_set_count(gpus)

    def device_count(self):
        if self.visible is not None:
            return self.visible
        ids = os.environ.get("CUDA_VISIBLE_DEVICES")
        if ids is None:
            return self.installed
        return len(list(takewhile(lambda item: item.strip().isdigit() and int(item) < self.installed, ids.split(","))))

    def is_available(self):
        if self.started_in is None:
            self.visible, self.started_in = self.device_count(), os.getpid()
            self.shim.oracle_set_count(self.visible)
        return self.visible > 0

    def initialise(self):
        if not self.is_available():
            raise RuntimeError("No CUDA GPUs are available")
        if self.started_in != os.getpid():
            raise RuntimeError(
                "Cannot re-initialize CUDA in forked subprocess. To use CUDA with "
                "multiprocessing, you must use the 'spawn' start method"
            )

    def exchange_device(self, index):
        if index < 0:
            return -1
        self.initialise()
        if index >= self.visible:
            raise RuntimeError("CUDA error: invalid device ordinal")
        previous = self.shim.oracle_get_device()
        self.shim.oracle_set_device(index)
        return previous

    def current_device(self):
        self.initialise()
        return self.shim.oracle_get_device()

    def synchronize(self, *_):
        while self.in_flight:
            target, data = self.in_flight.pop(0)
            host_view(target).copy_(data)

    def empty(self, size, stride, dtype, device):
        self.initialise()
        tensor = torch.empty(0, dtype=dtype, device="cpu")
        with torch.cuda.device(device):
            self.shim.oracle_relabel(tensor._cdata)
        set_storage = torch.ops.aten.set_.source_Storage_storage_offset
        return on_cpu(set_storage, tensor, tensor.untyped_storage(), 0, size, stride)

    def place(self, tensor, device):
        """A copy of a CPU tensor on `device`."""
        tensor = tensor if torch.ops.aten.is_non_overlapping_and_dense(tensor) else tensor.contiguous()
        if device.type == "cpu":
            return tensor.clone()
        placed = self.empty(tensor.shape, tensor.stride(), tensor.dtype, device)
        host_view(placed).copy_(tensor)
        return placed


def host_view(tensor):
    """A CPU tensor over the same bytes. The caller keeps `tensor` alive."""
    if tensor.numel() == 0:
        return torch.empty(tensor.shape, dtype=tensor.dtype, device="cpu")
    storage = tensor.untyped_storage()
    alias = torch._C._construct_storage_from_data_pointer(storage.data_ptr(), torch.device("cpu"), storage.nbytes())
    view = torch.empty(0, dtype=tensor.dtype, device="cpu")
    view.set_(alias, tensor.storage_offset(), tensor.shape, tensor.stride())
    torch._C._set_conj(view, tensor.is_conj())
    torch._C._set_neg(view, tensor.is_neg())
    return view


def on_cpu(op, *args, **kwargs):
    """Call the operator's CPU kernel whatever the operands' devices."""
    if not torch._C._dispatch_has_computed_kernel_for_dispatch_key(op.name(), "CPU"):
        raise NotImplementedError(f"oracle: cannot run {op} from the 'CUDA' backend")
    with torch.cuda.device(args[0].get_device() if torch.is_tensor(args[0]) else -1):  # resizing allocates
        return op._op_dk(torch._C.DispatchKey.CPU, *args, **kwargs)
