# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Memory(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("last", torch.zeros(3))

    def forward(self, x):
        y = x if self.last is None else x + self.last
        self.last = x.detach().mean(0)
        return y

def new_episode(net):
    for layer in net.modules():
        if isinstance(layer, Memory):
            layer.last = None

model = nn.DataParallel(Memory().to(device))
for episode in range(2):
    for _ in range(2):
        print(round(model(torch.randn(2, 3).to(device)).sum().item(), 4))
    new_episode(model)
