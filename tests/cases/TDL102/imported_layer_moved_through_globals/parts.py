import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
head = nn.Linear(3, 1)
def setup(device):
    for value in globals().values():
        if isinstance(value, nn.Module):
            value.to(device)
