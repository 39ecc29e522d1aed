# gpus: 0
from records import Record
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Linear(4, 2).to(device)


def score(batch):
    for key, value in batch.items():
        value.to(device)
    return model(batch["x"]) + batch["bias"]


first = {"x": torch.randn(3, 4), "bias": torch.ones(3, 2)}
print(round(score(first).sum().item(), 4))
print(round(score(Record(x=torch.randn(3, 4), bias=torch.zeros(3, 2))).sum().item(), 4))
