# gpus: 0, 1
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.penalised = []
        self.head = nn.Linear(4, 1)
        self.penalise(self.head.weight)
        self.to(device)

    def penalise(self, weights, l2=0.1):
        if isinstance(weights, torch.nn.parameter.Parameter):
            weights = [weights]
        else:
            weights = list(weights)
        self.penalised.append((weights, l2))

    def forward(self, x):
        return self.head(x) + sum(l2 * w.square().sum() for ws, l2 in self.penalised for w in ws)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Net(device)(torch.ones(2, 4, device=device)).shape)
