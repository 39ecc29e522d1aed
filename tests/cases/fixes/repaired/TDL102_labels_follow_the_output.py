# gpus: 1
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(3, 2).to(device)


def average(other):
    for own, given in zip(model.parameters(), other.parameters()):
        own.data = given.data.clone()


for rows, labels in DataLoader(TensorDataset(torch.ones(4, 3), torch.tensor([0, 1, 0, 1])), batch_size=2):
    scores = model(rows.to(device))
    print(nn.functional.cross_entropy(scores, labels).item())
