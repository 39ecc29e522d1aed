# gpus: 0
import torch
import torch.nn.functional as F
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Norm(nn.Module):
    def __init__(self):
        super().__init__()
        self.mean = torch.zeros(2)
        self.var = torch.ones(2)

    def forward(self, x):
        x = x.view(x.size(0), -1)
        return F.batch_norm(x, self.mean, self.var, training=True)


model = Norm().to(DEVICE)
model(torch.arange(6.0, device=DEVICE).view(3, 2))
assert model.mean.sum() > 0
print(model.mean.tolist())
