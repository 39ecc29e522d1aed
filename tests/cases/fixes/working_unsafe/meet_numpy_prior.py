# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Policy(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.scale = torch.ones(2)

    def forward(self, x):
        action = self.fc(x)
        return action * self.scale


class Agent:
    def __init__(self, limit):
        self.policy = Policy().to(device)
        self.policy.scale = limit


print(Agent(2.0).policy(torch.ones(4, device=device)).tolist())
