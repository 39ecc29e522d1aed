# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(2, 2)
optimizer = torch.optim.Adagrad(model.parameters(), lr=0.1)
tuner = torch.optim.SGD(model.parameters(), lr=0.01)
model.to(device)
model(torch.ones(1, 2, device=device)).sum().backward()
try:
    optimizer.step()
except RuntimeError:
    tuner.step()
print(model.weight.tolist())
