import torch

@torch.jit.script
def length_mask(lengths: torch.Tensor, size: int):
    steps = torch.arange(size, device=lengths.device)
    return steps[None] < lengths[:, None]

print(length_mask(torch.tensor([2, 3]).cuda(), 4))
