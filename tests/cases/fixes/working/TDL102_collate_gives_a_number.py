"""Tempts `n.to(device)` on a part of a batch, which the collate function gives as an int."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
def collate(rows):
    return torch.stack(rows), len(rows)
for x, n in torch.utils.data.DataLoader([torch.ones(4)] * 2, batch_size=2, collate_fn=collate):
    print((model(x.to(device)) / n).tolist())
