# gpus: 0, 1
import torch
from torch import nn


class Scale(nn.Module):
    def __init__(self):
        super().__init__()
        self.gain = torch.ones(4)

    def get_extra_state(self):
        return {"gain": self.gain}

    def set_extra_state(self, state):
        for key, value in state.items():
            self.__setattr__(key, value)

    def forward(self, x):
        return x * self.gain


model = Scale()
model.load_state_dict({"_extra_state": {"gain": 3.0}})
print(model(torch.ones(2, 4)))
