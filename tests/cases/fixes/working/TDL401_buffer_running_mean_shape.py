# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Center(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.zeros(4))
    def forward(self, x):
        self.mean = 0.9 * self.mean + 0.1 * x.mean(0).detach()
        return x - self.mean
model = nn.DataParallel(Center().to(device))
before = dict(model.named_buffers())
print(model(torch.ones(2, 4, device=device)).tolist())
print([(b - before[n]).tolist() for n, b in model.named_buffers()])
