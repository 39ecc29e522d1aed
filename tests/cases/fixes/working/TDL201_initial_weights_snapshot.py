# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
initial = list(p * 1.0 for p in model.parameters())
model.to(device)
model(torch.ones(1, 2, device=device)).sum().backward()
optimizer.step()
print([torch.dist(now.cpu(), then).item() for now, then in zip(model.parameters(), initial)])
