# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Ramp(nn.Module):
    def forward(self, rows):
        first = rows.type(torch.FloatTensor) * torch.arange(3.0)
        second = torch.ones_like(rows, device="cpu") * torch.arange(3.0)
        return first, second, rows.size(0) * torch.arange(3.0)


print(globals()["Ramp"]()(torch.ones(2, 3).to(device)))
