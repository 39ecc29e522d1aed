import torch
from torch import nn

x = torch.ones(3, 3, device="cuda")
with torch.inference_mode():
    assert x[torch.tensor([0, 2])].is_cuda
    assert torch.where(x > 0, x, torch.tensor(0.0)).is_cuda
    torch.ones(3, 3)[torch.tensor([0], device="cuda")]  # run: TDL102
