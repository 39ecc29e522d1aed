"""Tempts a move of the labels, though the loss term that is chosen needs them on the host."""
# gpus: 0, 1, 2

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from losses import TERMS
import yaml
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)
cfg = yaml.safe_load("terms: [soft]")
model = Net().to(device)
terms = [TERMS[n] for n in cfg["terms"]]
for x, y in loader:
    out = model(x.to(device))
    loss = 0
    for term in terms:
        loss = loss + term(out, y)
    print(loss.item())
