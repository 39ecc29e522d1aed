"""Tempts a move of an optional field that another method stored, and that is None."""
# gpus: 0, 1, 2

import torch
import torch.nn as nn
import torch.nn.functional as F
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
from torch.utils.data import DataLoader
class Model:
    def __init__(self):
        self.device = device
        self.net = nn.TransformerEncoderLayer(4, 1, 8, dropout=0.0, batch_first=True).to(self.device)
    def feed(self, batch):
        self.x = batch["x"].to(self.device)
        self.mask = batch.get("padding_mask")
    def step(self):
        return self.net(self.x, src_key_padding_mask=self.mask).abs().sum().item()
m = Model()
for batch in DataLoader([{"x": torch.ones(3, 4)}] * 4, batch_size=2):
    m.feed(batch)
    print(m.step())
