# gpus: 1
import torch
from torch import nn

torch.manual_seed(0)
if torch.cuda.is_available:
    device = torch.device("cuda")
model = nn.Linear(2, 2).to(device)
print(model(torch.ones(1, 2, device=device)).tolist())
