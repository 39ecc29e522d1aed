# gpus: 0, 1
import torch
from torch import nn
from torch.utils.data import Dataset


class Noisy(nn.Module):
    def forward(self, x):
        moved = torch.randn(x.shape).to(x.device)
        placed = torch.ones(4, device=x.device)
        rows = torch.arange(x.size(0))
        moved  # reveal: Tensor(follows x)
        placed  # reveal: Tensor(follows x)
        rows  # reveal: Tensor(cpu)
        return (x + moved + placed + torch.randn_like(x) + x.new_ones(4))[rows] * torch.tensor(0.5)


class Jittered(Dataset):
    def __init__(self, rows):
        self.rows = rows

    def __getitem__(self, index):
        return self.rows[index] + torch.randn(4)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Noisy()(torch.ones(2, 4, device=device)), Jittered(torch.ones(2, 4))[0])
