# gpus: 0, 1
import torch
from torch import nn


class Follower(torch.Tensor):
    def __add__(self, other):
        return super().__add__(other.to(self.device))


class Shift(nn.Module):
    def forward(self, x):
        offset = torch.arange(3.0)
        return torch.relu(x).view(-1, 3) + offset, offset * 2


device = "cuda" if torch.cuda.is_available() else "cpu"
out, ticks = Shift()(torch.ones(3, device=device).as_subclass(Follower))
print(out.tolist(), ticks.numpy().tolist())
