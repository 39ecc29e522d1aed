"""Tempts `w.to(device)`, though a loader with `batch_size=None` leaves a float as it is."""

# gpus: 0, 1, 2
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
for x, w in torch.utils.data.DataLoader([(torch.ones(4), .5)] * 2, batch_size=None):
    print((model(x.to(device)) * w).tolist())
