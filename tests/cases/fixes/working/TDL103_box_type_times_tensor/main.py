# gpus: 0, 1
import torch

from lib import Rescale


class Boxes:
    def __init__(self, corners):
        self.corners = corners

    def __mul__(self, factor):
        return Boxes(self.corners * factor)

    def __add__(self, offset):
        return Boxes(self.corners + offset)


print(Rescale()(Boxes(torch.ones(2, 4)), torch.ones(4)).corners)
