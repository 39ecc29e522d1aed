"""Tempts `batch[0] = batch[0].to(device)`, which copies the row back into a CPU tensor."""

# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
for batch in torch.utils.data.DataLoader([torch.ones(4)] * 4, batch_size=2):
    batch[0].to(device)
    print(model(batch[0]).tolist())
