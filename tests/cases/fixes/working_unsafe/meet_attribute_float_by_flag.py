# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Actor(nn.Module):
    def __init__(self, per_action):
        super().__init__()
        self.fc = nn.Linear(4, 2)
        self.scale = torch.tensor([1.0, 2.0]) if per_action else 1.0

    def forward(self, state):
        action = torch.tanh(self.fc(state))
        return action * self.scale


print(Actor(False).to(device)(torch.ones(1, 4, device=device)).tolist())
