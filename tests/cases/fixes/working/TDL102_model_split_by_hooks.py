# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Sequential(nn.Linear(4, 3), nn.Linear(3, 2))
model[0].register_forward_pre_hook(lambda m, args: args[0].cpu())
x = torch.ones(2, 4, device=device)
print(model(x).tolist())
