"""A Python kernel behind the CUDA dispatch key for each operator."""

import warnings
from functools import partial

import torch
from torch.utils import _pytree as pytree

from .device_checks import check_mixed
from .driver import host_view, on_cpu
from .native_functions import cuda_operators

# These only touch sizes, strides and storage, so the CPU kernel serves any device.
METADATA_OPERATORS = {
    *("view", "as_strided", "_reshape_alias", "unfold", "view_as_real", "view_as_complex"),
    *("set_", "resize_", "is_set_to"),
}
LIBRARY = torch.library.Library("aten", "IMPL")  # the kernels last as long as this object


def register(driver):
    special = memory_kernels(driver)
    for name in ("_use_cudnn_ctc_loss", "_use_miopen_ctc_loss"):
        special[name] = special[name + ".Tensor"] = lambda *_: False
    for name, generated_check in dict(cuda_operators(), convolution=False, convolution_backward=False).items():
        base, _, overload = name.partition(".")
        if name in special or base.startswith("_foreach_"):  # those fall back to per-tensor loops
            continue
        op = getattr(getattr(torch.ops.aten, base), overload or "default")
        kernel = partial(on_cpu, op) if base in METADATA_OPERATORS else checking_kernel(driver, op, generated_check)
        LIBRARY.impl(name, kernel, "CUDA")
    for name, kernel in special.items():
        LIBRARY.impl(name, kernel, "CUDA")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # "overriding a previously registered kernel"
        for key in ("AutogradCUDA", "CUDA"):
            LIBRARY.impl("_thnn_fused_lstm_cell", lstm_cell, key, allow_override=True)
            LIBRARY.impl("_thnn_fused_gru_cell", gru_cell, key, allow_override=True)


def memory_kernels(driver):
    def empty(size, *, dtype=None, device=None, memory_format=None, **_):
        like = torch.empty(size, dtype=dtype, device="cpu", memory_format=memory_format)
        return driver.empty(like.shape, like.stride(), like.dtype, device)

    def empty_strided(size, stride, *, dtype=None, device=None, **_):
        return driver.empty(size, stride, dtype, device)

    def copy_(target, source, non_blocking=False):
        data = host_view(source) if source.is_cuda else source
        if target.is_cpu and non_blocking:  # the worst legal timing: it lands at the next synchronisation
            driver.in_flight.append((target, data.clone()))
            host_view(target).fill_(float("nan") if target.is_floating_point() else 0)
            return target
        if target.is_cpu:
            driver.synchronize()
        host_view(target).copy_(data)
        return target

    def item(tensor):
        driver.synchronize()
        return host_view(tensor).item()

    return {
        "empty.memory_format": empty,
        "empty_strided": empty_strided,
        "copy_": copy_,
        "_local_scalar_dense": item,
        "record_stream": lambda *_: None,
    }


def checking_kernel(driver, op, generated_check):
    schema = op._schema.arguments
    takes_numbers = torch._C._should_allow_numbers_as_tensors(op.overloadpacket.__name__)

    def rewrapped(argument, value):
        """Python kernels get wrapped numbers unwrapped."""
        is_wrapped = isinstance(value, int | float) and str(argument.type) == "Tensor"
        return torch.tensor(value, device="cpu") if is_wrapped else value

    def run(*args, **kwargs):
        driver.initialise()
        if not takes_numbers:
            args = list(map(rewrapped, schema, args))
        named = dict(zip((argument.name for argument in schema), args, strict=False), **kwargs)
        operands = [(key, t) for key, value in named.items() for t in pytree.tree_leaves(value) if torch.is_tensor(t)]
        device = next((tensor.device for _, tensor in operands if tensor.is_cuda), kwargs.get("device"))
        if any(tensor.device != device for _, tensor in operands):
            check_mixed(driver, op, generated_check, args, kwargs, operands)
        return run_on_host(driver, op, args, kwargs, [tensor for _, tensor in operands], device)

    return run


def run_on_host(driver, op, args, kwargs, tensors, device):
    originals = {}

    def lower(value):
        if torch.is_tensor(value) and value.is_cuda:
            view = host_view(value)
            originals[id(view)] = value
            return view
        if isinstance(value, torch.Generator):
            return host_generator(value)
        return torch.device("cpu") if isinstance(value, torch.device) else value

    def lift(value):
        if not torch.is_tensor(value):
            return value
        if id(value) not in originals:
            return value if any(value is tensor for tensor in tensors) else driver.place(value, device)
        original = originals[id(value)]
        if original.shape != value.shape:  # an out= argument was resized
            on_cpu(torch.ops.aten.resize_.default, original, value.shape)
            host_view(original).copy_(value)
        return original

    host_args, host_kwargs = pytree.tree_map(lower, (args, kwargs))
    return pytree.tree_map(lift, op(*host_args, **host_kwargs))


def host_generator(generator):
    if generator.device.type != "cuda":
        raise RuntimeError("Expected a 'cuda' device type for generator but found 'cpu'")
    stand_in = torch.Generator().set_state(generator.get_state())
    generator.manual_seed(hash((generator.initial_seed(), 1)) % 2**63)  # advance it
    return stand_in


def gates(values, bias, count):
    return (values if bias is None else values + bias).chunk(count, 1)


def lstm_cell(input_gates, hidden_gates, cx, input_bias=None, hidden_bias=None):
    i, f, g, o = map(torch.add, gates(input_gates, input_bias, 4), gates(hidden_gates, hidden_bias, 4))
    cy = f.sigmoid() * cx + i.sigmoid() * g.tanh()
    return o.sigmoid() * cy.tanh(), cy, cy.new_empty(0)


def gru_cell(input_gates, hidden_gates, hx, input_bias=None, hidden_bias=None):
    (ir, iz, in_), (hr, hz, hn) = gates(input_gates, input_bias, 3), gates(hidden_gates, hidden_bias, 3)
    new = (in_ + (ir + hr).sigmoid() * hn).tanh()
    return new + (iz + hz).sigmoid() * (hx - new), hx.new_empty(0)
