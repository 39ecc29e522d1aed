# gpus: 0, 1
import torch
from torch import nn

from model import Net, restore

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Scaler(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = torch.ones(2)

    def get_extra_state(self):
        return self.scale

    def set_extra_state(self, state):
        self.scale = state

    def forward(self, x):
        return x * self.scale


torch.save({key: value.to(device) for key, value in Net(Scaler()).state_dict().items()}, "net.pt")
with torch.no_grad():
    print(restore("net.pt", Scaler(), device)(torch.ones(1, 2, device=device)).tolist())
