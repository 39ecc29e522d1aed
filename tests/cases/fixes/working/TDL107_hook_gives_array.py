# gpus: 0, 1
import numpy as np
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
torch.manual_seed(0)
layer = nn.Linear(3, 2).to(device)
layer.register_forward_hook(lambda _, inputs, output: output.detach().cpu().numpy())
out = layer(torch.ones(2, 3, device=device))
print(np.mean(out))
