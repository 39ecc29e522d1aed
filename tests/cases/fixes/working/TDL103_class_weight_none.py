# gpus: 0, 1
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Criterion(nn.Module):
    def __init__(self, balanced):
        super().__init__()
        self.balanced = balanced

    def forward(self, logits, labels):
        weight = torch.tensor([1.0, 3.0]) if self.balanced else None
        return F.cross_entropy(logits, labels, weight=weight)


print(float(Criterion(False)(torch.ones(2, 2, device=device), torch.tensor([0, 1], device=device))))
