import argparse
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 2)

    def forward(self, x):
        return self.fc(x)

    def embed(self, x):
        return self.fc(x)


parser = argparse.ArgumentParser()
parser.add_argument("--multi_gpu", action="store_true")
args = parser.parse_args()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

m = Net().to(device)
if args.multi_gpu:
    m = nn.DataParallel(m)
if getattr(m, "module", None) is not None:
    m.module.embed(torch.ones(3, 4, device=device))
else:
    m.embed(torch.ones(3, 4, device=device))
