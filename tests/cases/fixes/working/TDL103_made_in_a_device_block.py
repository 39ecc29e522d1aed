# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def noisy(x):
    jitter = torch.full((4,), 0.1)
    return x.to(jitter.device) + jitter


class Shift(nn.Module):
    def forward(self, x):
        step = torch.ones(4)
        y = x.sum() + step
        return y


with torch.device(device):
    out = Shift()(torch.ones(2, 4, device="cpu"))
    total = out + noisy(torch.ones(4, device="cpu"))
print(round(total.sum().item(), 4))
