# gpus: 0, 1
import torch
from torch import nn

from argparse import ArgumentParser

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
parser = ArgumentParser()
parser.add_argument("--rate", default=0.1)
args = parser.parse_args([])
model = nn.Linear(2, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=args.rate)
if torch.cuda.is_available():
    torch.backends.cudnn.benchmark = True
    model.cuda()
model(torch.ones(2, device=device)).backward()
optimizer.step()
print(model.bias.tolist())
