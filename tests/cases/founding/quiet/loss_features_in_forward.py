from torch import nn

class Pyramid(nn.Module):
    def __init__(self):
        super().__init__()
        self.stages = nn.ModuleList(nn.Conv2d(8, 8, 3, 2) for _ in range(4))

    def forward(self, x):
        self.features = []
        for stage in self.stages:
            x = stage(x)
            self.features.append(x)
        return self.features
