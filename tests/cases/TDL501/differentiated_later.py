import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
losses = []
for _ in range(int(torch.tensor(3))):
    losses.append(model(torch.ones(2, 4, device=device)).sum())
print(torch.autograd.grad(losses, list(model.parameters())))

totals = []
for _ in range(int(torch.tensor(3))):
    totals.append(model(torch.ones(2, 4, device=device)).sum())
torch.autograd.backward(totals)
