import torch
from torch import nn


class Tower(nn.Module):
    def __init__(self, plan):
        super().__init__()
        self.stages = nn.ModuleList([])  # expect: TDL105
        for step in plan:
            stage = nn.Sequential()
            if step == "mix":
                stage.add_module(f"mix{len(self.stages)}", nn.Linear(4, 4))
            elif step == "bend":
                stage.add_module(f"bend{len(self.stages)}", nn.Tanh())
            self.stages.append(stage)

    def forward(self, x):
        for stage in self.stages:
            x = stage(x)  # fails: device
        return x


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Tower("mix bend".split()).to(device)(torch.randn(2, 4, device=device)))
