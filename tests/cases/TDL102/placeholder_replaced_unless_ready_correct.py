import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Range(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("top", torch.zeros(1))

    def ready(self):
        return bool(self.top.any())

    def fit(self, x):
        self.top = x.amax(0)


rows, found = torch.ones(2, 4, device=device), Range()
if not found.ready():
    found.fit(rows)
print(rows / found.top)
