# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

layer = nn.Linear(4, 2).to(device)
normed = nn.utils.parametrizations.weight_norm(layer).cpu()
x = torch.ones(2, 4)
print(layer(x).tolist())
