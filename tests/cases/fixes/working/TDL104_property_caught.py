# gpus: 0, 1
import torch
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(2, 2))
        self.basis = torch.eye(2)

    @property
    def projected(self):
        weight = self.weight
        return torch.mm(weight, self.basis)


model = Net().to(DEVICE)
try:
    print(model.projected.tolist())
except RuntimeError:
    print("unavailable")
