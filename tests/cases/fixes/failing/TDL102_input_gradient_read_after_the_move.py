"""Tempts a move after `requires_grad = True`, so that `x.grad` is None on a GPU."""

# gpus: 1

import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)


m = Net().to(device)
for x, y in loader:
    x.requires_grad = True
    loss = F.cross_entropy(m(x), y.to(device))
    loss.backward()
    adv = x + 0.1 * x.grad.sign()
    print(m(adv).sum().item())
