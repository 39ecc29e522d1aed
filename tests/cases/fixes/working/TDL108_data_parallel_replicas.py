# gpus: 1, 2
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = nn.Parameter(torch.ones(3))

    def forward(self, x):
        offsets = torch.arange(x.size(1))
        if torch.cuda.is_available():
            offsets = offsets.cuda()
        bias = torch.ones(3, device=x.device)
        return (x + offsets) * self.gain + bias


model = nn.DataParallel(Net().cuda())
print(model(torch.ones(4, 3).cuda()).tolist())
