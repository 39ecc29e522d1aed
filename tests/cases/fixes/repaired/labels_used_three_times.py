# gpus: 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 2).to(device)
for rows, labels in DataLoader(TensorDataset(torch.ones(6, 3), torch.zeros(6, dtype=torch.long)), 3):
    scores = model(rows.to(device))
    nn.functional.cross_entropy(scores, labels).backward()
    print((scores.argmax(1) == labels).sum().item(), scores.gather(1, labels.unsqueeze(1)).shape)
