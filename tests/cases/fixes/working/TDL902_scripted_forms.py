# gpus: 0, 1
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@torch.jit.script
def shifted(x):
    x = torch.relu(x)
    return x + torch.full([2], 3.0).to(x.device) + torch.tensor([1, 2]).to(x.device)


print(shifted(torch.ones(2, device=DEVICE)).tolist())
