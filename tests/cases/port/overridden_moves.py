# meta: yes
import torch
from torch import nn


class Base(nn.Module):
    def cuda(self, device=None):
        self.mask = torch.ones(1).cuda(device)
        return nn.Module.cuda(self, device)


class Net(Base):
    def cuda(self, device=None):
        return super().cuda(device)


class Bundle:
    def size(self, dim):
        return 1

    def detach(self):
        return self

    def to_gpu(self):
        return torch.ones(1).cuda()

    cuda = to_gpu


class Proxy:
    def __getattr__(self, name):
        return getattr(torch.ones(1), name)


def send(batch):
    batch.size(0)
    return batch.detach().cuda()


print(Net().cuda().mask, send(Bundle()), Proxy().cuda())
