from torch import nn

class Backbone(nn.Module):
    def __init__(self):
        super().__init__()
        self.down = nn.Conv2d(3, 3, 3, padding=1)

    def forward(self, x):
        self.skip = self.down(x)  # bug
        return self.skip.relu()

class Segmenter(nn.Module):
    def __init__(self):
        super().__init__()
        self.backbone = nn.DataParallel(Backbone())

    def forward(self, x):
        return self.backbone(x) + self.backbone.module.skip
