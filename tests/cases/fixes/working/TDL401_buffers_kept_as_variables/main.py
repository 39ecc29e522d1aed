# gpus: 2
import torch
from torch import nn
from rollback import remember

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Center(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("center", torch.zeros(4))

    def forward(self, x):
        self.center = 0.9 * self.center + 0.1 * x.detach().mean(0)
        return x - self.center


model = nn.DataParallel(Center().to(device))
before = remember(model)
model(torch.ones(4, 4, device=device))
print([round(v.sum().item(), 4) for v in before.values()])
