from torch import nn


class Agent(nn.Module):
    def __init__(self):
        super().__init__()
        parts = nn.ModuleDict({"head": nn.Linear(4, 2)})
        self.parts = parts.float().cuda()

    def forward(self, x):
        return self.parts["head"](x)
