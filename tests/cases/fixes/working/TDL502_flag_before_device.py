# gpus: 1
import torch

scores = torch.arange(4.0, device="cuda")
host = scores.to(
    non_blocking=True,
    device="cpu",
    dtype=torch.float64,
    copy=True,
)
print(len(host.tolist()), host.dtype)
