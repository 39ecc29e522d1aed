# gpus: 0, 1
import sys
import torch
from torch import nn

torch.manual_seed(0)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 1)

    def forward(self, x):
        return self.layer(x)


if "--fast" in sys.argv:
    print(Net().cuda()(*[torch.ones(2, 4)]).sum().item())
print(getattr(sys.modules[__name__], "Net")()(torch.ones(2, 4)).sum().item())
