# gpus: 0, 1
import torch
from torch import nn


def to_cpu(b):
    if isinstance(b, dict):
        return {k: to_cpu(v) for k, v in b.items()}
    return b.detach().cpu() if torch.is_tensor(b) else b


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 3).to(device)
res = to_cpu({"out": model(torch.ones(2, 4, device=device))})
print(res["out"].numpy())
