import torch
from torch import nn


class Learner:
    def __init__(self):
        self.critic = nn.Linear(4, 1)
        self.optimizer = torch.optim.Adam(self.critic.parameters())

    def cuda(self):
        self.critic.cuda()


Learner().cuda()
