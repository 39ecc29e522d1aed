# gpus: 1
import torch
from torch import nn


class Pick(nn.Module):
    def forward(self, scores):
        best, where = torch.topk(scores, 2)
        return best + torch.arange(2)


torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(globals()["Pick"]()(torch.ones(3, 4, device=device)).shape)
