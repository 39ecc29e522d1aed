import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
head = nn.Linear(3, 1)
