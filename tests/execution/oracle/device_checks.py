"""Raises what CUDA would raise for operands that are not all on one device."""

import torch
from torch.utils import _pytree as pytree

from .driver import host_view, on_cpu


def check_mixed(driver, op, generated_check, args, kwargs, operands):
    name = op.overloadpacket.__name__
    if generated_check:
        checked = {argument.name for argument in op._schema.arguments if argument.is_out or not argument.kwarg_only}
        require_same_device(op, [(key, tensor) for key, tensor in operands if key in checked])
    # The C++ of the next two is absent from a CPU build.
    elif name == "convolution":
        (_, data), (_, weight) = operands[:2]
        if data.device.type != weight.device.type:
            raise RuntimeError(f"Input type ({data.type()}) and weight type ({weight.type()}) should be the same")
        require_same_device(op, operands)
    elif name == "masked_fill_":
        require_same_device(op, [(key, tensor) for key, tensor in operands if key != "value"])
    else:
        run_own_check(driver, op, args, kwargs)


def run_own_check(driver, op, args, kwargs):
    """Run torch's C++ on copies. It either objects, or gets as far as the missing GPU kernel."""
    args, kwargs = pytree.tree_map_only(torch.Tensor, lambda t: driver.place(host_view(t), t.device), (args, kwargs))
    try:
        on_cpu(op, *args, **kwargs)
    except (RuntimeError, IndexError) as error:
        if "DispatchStub" not in str(error):
            raise


def require_same_device(op, operands):
    expected = operands[0][1].device
    for name, tensor in operands:
        if tensor.device != expected:
            raise RuntimeError(
                f"Expected all tensors to be on the same device, but got {name} is on {tensor.device}, "
                f"different from other tensors on {expected} (in {op})"
            )
