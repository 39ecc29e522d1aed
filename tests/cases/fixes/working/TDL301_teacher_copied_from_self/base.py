import copy

import torch
from torch import nn


class Base(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(2, 1)

    def teacher(self, path):
        teacher = copy.deepcopy(self)
        teacher.load_state_dict(torch.load(path))
        return teacher
