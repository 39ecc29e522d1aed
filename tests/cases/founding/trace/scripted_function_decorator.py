import torch

@torch.jit.script
def length_mask(lengths: torch.Tensor, size: int):
    steps = torch.arange(size, device="cuda")  # bug
    return steps[None, :] < lengths[:, None]

torch.jit.save(length_mask, "length_mask.pt")
