# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Ensemble:
    def __init__(self, members):
        self.members = members

    def __call__(self, x):
        return sum(m(x) for m in self.members) / len(self.members)


def build_model(n):
    members = [nn.Linear(4, 2) for _ in range(n)]
    return members[0] if n == 1 else Ensemble(members)


for n in (1, 3):
    model = nn.DataParallel(build_model(n))
    print(round(model(torch.ones(4, 4).to(device)).sum().item(), 3))
