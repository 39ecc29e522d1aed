import torch
from torch import nn


class Teacher(nn.Linear):
    def __init__(self, where):
        super().__init__(2, 2, device=where)
        self.where = where

    def __setstate__(self, state):
        super().__setstate__(state)
        self.masked = self.weight.detach() * torch.eye(2, device=self.where)
