# gpus: 0, 1
import torch
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Sampler(nn.Module):
    def steps(self, x):
        for _ in range(2):
            x = torch.cat([x, torch.zeros(1)])
            yield x


stream = Sampler().steps(torch.ones(2, device=DEVICE))
try:
    print(len(list(stream)))
except RuntimeError:
    print("skipped")
