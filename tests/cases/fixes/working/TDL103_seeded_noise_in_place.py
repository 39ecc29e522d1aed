# gpus: 0
import torch
from torch import nn


class Jitter(nn.Module):
    def forward(self, x, generator):
        noise = torch.empty(3)
        noise.uniform_(generator=generator)
        return torch.relu(x).view(-1, 3) + noise


device = "cuda" if torch.cuda.is_available() else "cpu"
print(Jitter()(torch.ones(3, device=device), torch.Generator().manual_seed(0)).shape)
