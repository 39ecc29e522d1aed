"""The model's own module takes it back to the CPU."""
# gpus: 0, 1

import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from state import model, unload
unload()
x = torch.ones(2, 4)
print(model(x).sum().item())
