# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2)
thresholds = {"weight": torch.full((2, 2), 0.1), "bias": torch.full((2,), 0.2)}
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
masks = dict((name, p > thresholds[name]) for name, p in model.named_parameters())
model.to(device)
model(torch.ones(1, 2, device=device)).sum().backward()
optimizer.step()
print({name: mask.tolist() for name, mask in masks.items()})
