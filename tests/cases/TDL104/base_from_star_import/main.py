import torch
from bases import *


class Scale(MovesEverything):
    def __init__(self):
        super().__init__()
        self.scale = torch.ones(4)

    def forward(self, x):
        return x * self.scale


print(Scale().to("cuda")(torch.ones(4, device="cuda")))
