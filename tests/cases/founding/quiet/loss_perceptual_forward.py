import torch.nn as nn

class Perceptual(nn.Module):
    def __init__(self, blocks):
        super().__init__()
        self.blocks = nn.ModuleList(blocks)
        self.criterion = nn.L1Loss()

    def forward(self, x, y):
        losses = []
        for block in self.blocks:
            x, y = block(x), block(y)
            losses.append(self.criterion(x, y))
        return sum(losses)
