"""Tempts `.detach()` on losses whose `requires_grad` is saved with them."""

# gpus: 0, 1, 2
import collections
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
loader = DataLoader(TensorDataset(torch.randn(8, 4), torch.randn(8, 2)), batch_size=4)
model = nn.Linear(4, 2).to(device)
recent = collections.deque(maxlen=100)
history = collections.OrderedDict()
for step, (x, y) in enumerate(loader):
    loss = nn.functional.mse_loss(model(x.to(device)), y.to(device))
    loss.backward()
    history[step] = loss
torch.save(history, "h.pt")
print(torch.load("h.pt", map_location="cpu"))
