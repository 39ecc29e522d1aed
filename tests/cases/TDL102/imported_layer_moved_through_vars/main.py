"""A third file moves the layer through vars()."""

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from parts import head
import setup_models
print(head(torch.ones(2, 3).to(device)).sum().item())
