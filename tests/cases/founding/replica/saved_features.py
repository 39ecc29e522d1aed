import torch
import torch.nn as nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Linear(32, 16)
        self.features = None

    def forward(self, x):
        self.features = self.body(x)  # bug
        return self.features.sum(1)

model = nn.DataParallel(Net().cuda())
model(torch.randn(8, 32).cuda())
print(model.module.features.shape)
