# meta: yes
import torch
from torch import nn


class Batch:
    def __init__(self):
        self.inputs, self.device, self.size = torch.ones(2, 4), None, 2

    def cuda(self):
        self.inputs = self.inputs.cuda()
        return self


class Net(nn.Linear):
    def cuda(self, device=None):
        self.shift = torch.ones(2).cuda(device)
        return super().cuda(device)


def step(model, batch, extra):
    print(batch.size)
    return model.cuda()(batch.cuda().inputs) + model.shift + extra.cuda()


print(Batch().cuda().inputs, torch.ones(1).cuda(), step(Net(4, 2), Batch(), torch.ones(2)).shape)
