"""Tempts `self.pos.weight.device`, though `weight_norm` leaves that attribute on the CPU until the layer is called."""

# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.pos = nn.Embedding(8, 4)
    def forward(self, n):
        return self.pos(torch.arange(n))
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
m = Net()
nn.utils.weight_norm(m.pos)
m.to(device)
print(m(3).tolist())
