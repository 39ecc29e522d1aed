import numpy as np
from torch import nn


class Framer(nn.Linear):
    def forward(self, x):
        self.frames = np.arange(len(x))
        return super().forward(x)
