import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Cached(nn.Module):
    def __init__(self, cpu_cache):
        super().__init__()
        self.cpu_cache = cpu_cache

    def forward(self, x, past):
        if self.cpu_cache:
            past = past.cuda()
        return x + past


print(Cached(False)(torch.ones(4, device=device), torch.ones(4, device=device)))
