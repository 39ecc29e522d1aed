# meta: yes
import torch
from torch import nn
from device_choice import best_device, move_to_best_device


class Base(nn.Module):
    def cuda(self, device=None):
        self.mask = torch.ones(1).to(best_device(device))
        return nn.Module.to(self, best_device(device))


class Net(Base):
    def cuda(self, device=None):
        return move_to_best_device(super(), device)


class Bundle:
    def size(self, dim):
        return 1

    def detach(self):
        return self

    def to_gpu(self):
        return torch.ones(1).to(best_device())

    cuda = to_gpu


class Proxy:
    def __getattr__(self, name):
        return getattr(torch.ones(1), name)


def send(batch):
    batch.size(0)
    return move_to_best_device(batch.detach())


print(Net().cuda().mask, send(Bundle()), move_to_best_device(Proxy()))
