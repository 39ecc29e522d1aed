# gpus: 0, 1
import torch
from torch import nn

from training import accumulate

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Linear(2, 1)
model.weight.requires_grad_(False)
total = accumulate(model, torch.randn(20, 1, 2))
total.backward()
print(model.bias.grad.tolist())
