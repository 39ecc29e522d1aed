# gpus: 0, 1
import torch
from torch import nn


def move(b, device):
    if isinstance(b, dict):
        return {k: move(v, device) for k, v in b.items()}
    return b.to(device) if torch.is_tensor(b) else b


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 3).to(device)
batch = move({"x": torch.ones(2, 4)}, device)
print(model(batch["x"]))
