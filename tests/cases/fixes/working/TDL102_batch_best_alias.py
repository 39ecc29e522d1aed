# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

a = nn.Linear(4, 2).to(device)
b = nn.Linear(4, 2).to(device)
best = max([a, b], key=lambda m: float(m.weight.sum()))
best.cpu()
x = torch.ones(2, 4)
if best is a:
    print(a(x).tolist())
else:
    print(b(x).tolist())
