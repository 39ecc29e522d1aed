import torch
import torch.nn as nn

class AddRamp(nn.Module):
    def forward(self, x):
        return x + torch.linspace(-1, 1, x.size(3)).to("cuda")  # bug

class Detector(nn.Module):
    def __init__(self):
        super().__init__()
        self.ramp = AddRamp()
        self.conv = nn.Conv2d(3, 8, 3)

    def forward(self, x):
        return self.conv(self.ramp(x))

detector = Detector().cuda()
torch.jit.trace(detector, torch.rand(1, 3, 64, 64).cuda()).save("detector.pt")
