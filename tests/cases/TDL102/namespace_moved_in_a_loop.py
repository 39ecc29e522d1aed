# gpus: 0, 1
import torch
from types import SimpleNamespace
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
batch = SimpleNamespace(x=torch.ones(2, 4), y=torch.ones(2, 2))
for k, v in vars(batch).items():
    setattr(batch, k, v.to(device))
print(model(batch.x) - batch.y)
