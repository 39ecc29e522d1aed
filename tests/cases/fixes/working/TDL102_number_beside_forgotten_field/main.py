"""Tempts a move of a token count, along with the field that needs one."""
# gpus: 0

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from engine import evaluate
class Loader:
    def __iter__(self):
        for i in range(2):
            yield {"x": torch.ones(2, 3), "depth": torch.ones(2, 1), "ntokens": 2}
evaluate(nn.Linear(3, 1).to(device), Loader(), device)
