# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

def keep_on_host(layer):
    layer.register_forward_pre_hook(lambda m, args: args[0].cpu())
model = nn.Sequential(nn.Embedding(9, 3), nn.Linear(3, 2))
keep_on_host(model[0])
ids = torch.tensor([1, 2], device=device)
print(model(ids).tolist())
