import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
conditions = [torch.ones(8, 4), None]
for c in conditions:
    if c is not None:
        c = c.to(device)
    print(model(torch.ones(8, 4, device=device) if c is None else c))
