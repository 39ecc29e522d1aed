# gpus: 0, 1
import torch
from torch import nn

from training import prepare

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Compressed(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(2, 2)
        self.head = nn.Linear(2, 1)

    def to(self, device):
        self.body.requires_grad_(False)
        return super().to(device)


print(len(prepare(Compressed(), device).param_groups[0]["params"]))
