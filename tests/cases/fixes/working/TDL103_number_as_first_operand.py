# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class TimeEmbedding(nn.Module):
    def forward(self, t: torch.Tensor):
        freqs = torch.exp(-torch.arange(4.0))
        angles = torch.mul(t, freqs)
        return torch.cat([angles.sin(), angles.cos()], -1)


embed = TimeEmbedding().to(device)
print(round(embed(torch.ones(2, 1).to(device)).sum().item(), 4))
for step in (0.5, 0.25):
    print(round(embed(step).sum().item(), 4))
