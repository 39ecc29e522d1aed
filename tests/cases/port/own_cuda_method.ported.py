# meta: yes
import torch
from torch import nn
from device_choice import best_device, move_to_best_device


class Batch:
    def __init__(self):
        self.inputs, self.device, self.size = torch.ones(2, 4), None, 2

    def cuda(self):
        self.inputs = move_to_best_device(self.inputs)
        return self


class Net(nn.Linear):
    def cuda(self, device=None):
        self.shift = torch.ones(2).to(best_device(device))
        return super().to(best_device(device))


def step(model, batch, extra):
    print(batch.size)
    return move_to_best_device(model)(move_to_best_device(batch).inputs) + model.shift + move_to_best_device(extra)


print(Batch().cuda().inputs, torch.ones(1).to(best_device()), step(Net(4, 2), Batch(), torch.ones(2)).shape)
