import torch
from torch import nn


class Policy(nn.Linear):
    def forward(self, view, goal):
        return super().forward(view + goal)  # fails: device


def probe(policy, device):
    policy.eval()
    view = torch.zeros(1, 4).to(device)
    return policy(view, goal=torch.tensor([[1.0, 0.0, 0.0, 0.0]]))  # expect: TDL103 (warning)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(probe(globals()["Policy"](4, 2).to(device), device))
