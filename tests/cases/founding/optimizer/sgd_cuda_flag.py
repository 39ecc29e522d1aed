import argparse
import torch
from models import Net

parser = argparse.ArgumentParser()
parser.add_argument("--cuda", action="store_true")
args = parser.parse_args()
net = Net()
optimizer = torch.optim.SGD(net.parameters(), lr=0.1, momentum=0.9)
if args.cuda and torch.cuda.is_available():
    net.cuda()  # bug
