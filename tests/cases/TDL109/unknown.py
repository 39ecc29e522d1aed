import torch

from elsewhere import Base, finish


def make_mask(size, device):
    return finish(torch.ones(size, size), **locals())


class Maker(Base):
    def make(self, size, device):
        return torch.ones(size, size)
