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
log = []
for step in range(3):
    model(torch.ones(2, 4, device=device))
    log.append(next(model.buffers()))
print(torch.stack(log).tolist())
