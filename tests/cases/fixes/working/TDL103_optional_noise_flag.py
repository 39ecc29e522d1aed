# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Sampler(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 4)

    def forward(self, x):
        mean = self.fc(x)
        noise = torch.randn(4) if self.training else 0.0
        return mean + noise


print(Sampler().to(device).eval()(torch.ones(1, 4, device=device)).tolist())
