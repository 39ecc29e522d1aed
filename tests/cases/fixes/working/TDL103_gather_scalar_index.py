# gpus: 0, 1
import torch
from torch import nn


class Schedule(nn.Module):
    def forward(self, x, step):
        rates = torch.linspace(0.0, 1.0, 5)
        rate = rates.gather(0, torch.as_tensor(int(step)))
        return torch.relu(x).view(-1, 2) * rate


device = "cuda" if torch.cuda.is_available() else "cpu"
print(Schedule()(torch.ones(2, device=device), 2).tolist())
