# gpus: 0
import torch
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Net(nn.Module):
    def forward(self, x):
        mask = torch.eye(x.size(0), dtype=torch.bool)
        return x.masked_fill(mask, 0.0) + torch.tensor([1.0, 2.0])


print(torch.jit.script(Net())(torch.ones(2, 2, device=DEVICE)).tolist())
