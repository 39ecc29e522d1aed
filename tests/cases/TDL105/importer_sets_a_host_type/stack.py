from torch import nn


class Stack(nn.Module):
    def __init__(self):
        super().__init__()
        self.blocks = [nn.Linear(4, 4) for _ in range(2)]  # expect: TDL105

    def forward(self, rows):
        return self.blocks[1](self.blocks[0](rows))
