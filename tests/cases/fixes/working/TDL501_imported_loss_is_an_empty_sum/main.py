"""Tempts `.detach()` on what an imported loss gives, though that is a sum of no terms."""
# gpus: 0, 1, 2

import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from models import Net
from losses import aux_loss
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.tensor([0, 1] * 4)), batch_size=4)
model = Net().to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
tot = 0

for x, y in loader:
    x, y = x.to(device), y.to(device)
    out = model(x)
    aux = aux_loss(out, y)
    loss = F.cross_entropy(out, y) + aux
    opt.zero_grad()
    loss.backward()
    opt.step()
    tot += aux
print(float(tot))
