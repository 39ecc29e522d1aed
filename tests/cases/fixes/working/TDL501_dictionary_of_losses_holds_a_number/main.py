"""Tempts `.detach()` on each value of the model's dictionary, though the accuracy in it is a float."""

# gpus: 0, 1, 2

import torch
from torch.utils.data import DataLoader, TensorDataset
from models import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net().to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
run = {"ce": 0, "acc": 0}
for x, y in loader:
    out = model.losses(x.to(device), y.to(device))
    out["ce"].backward()
    opt.step()
    for k, v in out.items():
        run[k] += v
print({k: float(v) for k, v in run.items()})
