# gpus: 0, 1
import sys

import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Learner:
    def __init__(self):
        self.critic = nn.Linear(2, 1).to(device)

    def update(self, rows, with_bonus):
        inputs = torch.FloatTensor(rows).to(device)
        weights = torch.FloatTensor(rows).unsqueeze(1)
        print((self.critic(inputs).cpu() * weights).mean().item())
        if with_bonus:
            bonus = self.critic(inputs)
        else:
            bonus = 0.0
        return ((torch.ones(3, 1) * self.critic(inputs).cpu() - bonus) * weights).mean()


print(Learner().update([[1.0, 2.0]] * 3, len(sys.argv) > 5))
