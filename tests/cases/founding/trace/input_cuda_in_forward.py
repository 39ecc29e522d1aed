import torch
import torch.nn as nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 2)

    def forward(self, x):
        x = x.cuda()  # bug
        return self.fc(x)

model = Net().cuda().eval()
traced = torch.jit.trace(model, torch.randn(1, 8).cuda())
traced.save("net.pt")
