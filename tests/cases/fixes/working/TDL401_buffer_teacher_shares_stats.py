# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Center(nn.Module):
    def __init__(self, start):
        super().__init__()
        self.register_buffer("mean", start)
    def forward(self, x):
        self.mean = 0.9 * self.mean + 0.1 * x.mean(0).detach()
        return x - self.mean
start = torch.zeros(4, device=device)
for run in range(2):
    model = nn.DataParallel(Center(start).to(device))
    print(model(torch.ones(2, 4, device=device)).tolist())
