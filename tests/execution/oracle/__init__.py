"""Runs unmodified PyTorch programs on pretend GPUs, using a CPU-only build of torch.

A CPU wheel has the CUDA dispatch key but nothing behind it. We fill that hole:

* `shim` hands out host memory labelled cuda:N. The tensors are ordinary `torch.Tensor`s, so `Module.to`, autograd,
  optimizers, `torch.save` and tracing run unmodified.
* `kernels` gives each CUDA operator a Python kernel that checks devices, then runs the CPU kernel on the same memory.
* `device_checks` is torch's own check where possible, and hand-written where that lives in CUDA-only source files.
* `driver` and `python_api` model the state and the functions of `torch.cuda`.

`runner` is the way in, and does not import torch. The rest uses private interfaces, so torch's version is pinned.
"""
