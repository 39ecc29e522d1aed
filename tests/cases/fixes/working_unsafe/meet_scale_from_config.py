# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Actor(nn.Module):
    def __init__(self, limit=None):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.limit = torch.ones(2) if limit is None else limit

    def forward(self, state):
        action = torch.tanh(self.fc(state))
        return action * self.limit


print(Actor(2.0).to(device)(torch.ones(1, 4, device=device)).tolist())
