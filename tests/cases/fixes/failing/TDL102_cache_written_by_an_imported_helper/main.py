"""Tempts a move of a cache at the call, so that the helper writes to a copy."""
# gpus: 1
import torch

torch.manual_seed(0)
from attn import attend
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Decoder:
    def __init__(self):
        self.cache = torch.zeros(3, 4)
    def step(self, t):
        return attend(torch.zeros(4).add(1).to(device), self.cache, t).sum().item()
d = Decoder(); assert [d.step(t) for t in range(3)] == [4, 8, 12]
