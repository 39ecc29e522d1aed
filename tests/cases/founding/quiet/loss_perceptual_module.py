from torch import nn

class PerceptualLoss(nn.Module):
    def __init__(self, blocks):
        super().__init__()
        self.blocks = nn.ModuleList(blocks)

    def forward(self, x, y):
        loss = 0.0
        for block in self.blocks:
            x, y = block(x), block(y)
            loss += nn.functional.l1_loss(x, y)
        return loss
