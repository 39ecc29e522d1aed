"""Tempts `.detach()` on a model's second result, though a forward hook makes it a float."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net().to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
t = 0
model.register_forward_hook(lambda m, i, o: (o[0], o[1].item()))
for x, y in loader:
    x, y = x.to(device), y.to(device)
    loss, aux = model(x)
    opt.zero_grad()
    loss.backward()
    opt.step()
    t += aux
print(t)
