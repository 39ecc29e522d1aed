import argparse
import torch.nn as nn
import torch.nn.functional as F

class Sampler(nn.Module):
    def __init__(self):
        super().__init__()
        self.proj = nn.Linear(32, 10)
        self.tau = 5.0

    def forward(self, x):
        self.tau *= 0.999  # bug
        return F.gumbel_softmax(self.proj(x), tau=self.tau)

parser = argparse.ArgumentParser()
parser.add_argument("--device", default="cpu")
args = parser.parse_args()
sampler = nn.DataParallel(Sampler()).to(args.device)
