# gpus: 0, 1
import torch

has_gpu = torch.cuda.is_available
device = "cuda" if has_gpu() else "cpu"
print(torch.ones(4, device=device))
