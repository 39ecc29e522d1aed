import argparse
import torch.nn as nn
import torch.nn.functional as F

class Gumbel(nn.Module):
    def __init__(self):
        super().__init__()
        self.tau = 1.0

    def forward(self, logits):
        self.tau *= 0.999  # bug
        return F.gumbel_softmax(logits, tau=self.tau)

parser = argparse.ArgumentParser()
parser.add_argument("--gpus", type=int, nargs="+", default=[0, 1])
args = parser.parse_args()
selector = nn.DataParallel(Gumbel(), device_ids=args.gpus).cuda(args.gpus[0])
