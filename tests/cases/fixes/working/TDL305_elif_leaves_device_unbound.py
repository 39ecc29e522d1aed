# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
if torch.cuda.is_available:
    device = torch.device("cuda")
elif torch.backends.mps.is_available():
    device = torch.device("mps")
model = nn.Linear(2, 1).to(device)
print(model(torch.ones(1, 2, device=device)).tolist())
