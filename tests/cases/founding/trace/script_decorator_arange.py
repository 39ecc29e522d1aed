import torch

@torch.jit.script
def length_mask(lengths: torch.Tensor, max_len: int):
    steps = torch.arange(max_len, device="cuda")  # bug
    return steps[None, :] < lengths[:, None]
