# gpus: 0, 1
import torch
from torch import nn

from net import Shift


class Offload(nn.Module):
    def forward(self, x):
        return x.cpu()


torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Shift()
model.layer = Offload()
print(model.to(device)(torch.ones(2, 4, device=device)).tolist())
