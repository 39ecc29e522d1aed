# meta: yes
import torch
from torch import nn
from device_choice import best_device, move_to_best_device


class Net(nn.Linear):
    def forward(self, x):
        return x

    def to(self, device):
        print("called")


print(move_to_best_device(Net(1, 1)).bias * 0 == 0, torch.ones(1).to(best_device()))
