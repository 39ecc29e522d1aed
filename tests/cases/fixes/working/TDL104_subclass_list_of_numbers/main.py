# gpus: 0, 1
import torch

from lib import Stages


class Uniform(Stages):
    def __init__(self):
        super().__init__()
        self.gains = [0.5, 0.25]


print(Uniform()(torch.ones(2, 4)))
