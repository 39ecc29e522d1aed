"""Its own file moves the layer through globals()."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import parts
parts.setup(device)
print(parts.head(torch.ones(2, 3).to(device)).sum().item())
