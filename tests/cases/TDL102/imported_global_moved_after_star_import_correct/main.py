"""Another file moves the model, which it got by a star import."""
# gpus: 0, 1

import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from state import model
import boot
print(model(torch.ones(2, 4).to(device)).sum().item())
