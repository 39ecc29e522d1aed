# gpus: 0, 1
import torch
from torch import nn
from monitor import Recorder

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Centre(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("centre", torch.zeros(3))

    def forward(self, x):
        self.centre = 0.5 * self.centre + 0.5 * x.detach().mean(0)
        return x - self.centre

model = nn.DataParallel(Centre().to(device))
recorder = Recorder(model)
for _ in range(3):
    model(torch.randn(4, 3).to(device))
    recorder.record()
print(recorder.totals())
