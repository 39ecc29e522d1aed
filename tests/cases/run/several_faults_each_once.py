import torch
from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)
        self.scale = torch.ones(4)  # born: TDL104
        self.heads = [nn.Linear(4, 4) for _ in range(3)]  # born: TDL105

    def forward(self, x):
        x = self.layer(x) * self.scale  # run: TDL104
        for head in self.heads:
            x = head(x)  # run: TDL105
        x = nn.Linear(4, 4)(x)  # run: TDL106
        noise = torch.randn(4)  # born: TDL103
        return (x + noise) * noise  # run: TDL103


model = Net().cuda()
for _ in range(3):
    model(torch.ones(2, 4, device="cuda"))
