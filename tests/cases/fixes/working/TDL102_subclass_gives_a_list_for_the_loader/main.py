"""Tempts a move of a batch's part, though a subclass's batches hold a number there."""
# gpus: 0, 1, 2

import torch
from base import Trainer
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Stream(Trainer):
    def build_loader(self):
        return [(torch.ones(2, 4), 1.0)]
Stream(device).fit()
