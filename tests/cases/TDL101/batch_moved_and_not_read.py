import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 4).to(device)
for step, (rows, labels) in enumerate(DataLoader(TensorDataset(torch.ones(8, 4), torch.zeros(8)), batch_size=4)):
    rows = rows.to(device)
    labels = labels.to(device)
    (model(rows) - rows).pow(2).mean().backward()
