import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)

features = torch.ones(8, 4)
targets = torch.ones(8, 2)
for name in ("features", "targets"):
    exec(f"{name} = {name}.to(device)")
features  # reveal: Tensor(unknown: unknown code may have moved it)
print(model(features) - targets)
