import torch

class Pair:
    def __init__(self, src, tgt):
        self.src, self.tgt = src, tgt

    def to(self, device):
        self.src = self.src.to(device)
        self.tgt = self.tgt.to(device)

device = "cuda" if torch.cuda.is_available() else "cpu"
data = Pair(torch.rand(4), torch.rand(4))
data.to(device)
print(data.src + data.tgt)
