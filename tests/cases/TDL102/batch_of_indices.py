import torch
from torch import nn
from torch.utils.data import DataLoader

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
rows = torch.ones(8, 4).to(device)
for indices in DataLoader(range(len(rows)), batch_size=4):
    print(model(rows[indices]))
