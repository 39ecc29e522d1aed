import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--multi_gpu", action="store_true")
options = parser.parse_args([])
model = nn.Linear(4, 2).cuda()
if options.multi_gpu:
    model = nn.DataParallel(model.to("cuda:0" if torch.cuda.is_available() else None))  # expect: TDL410
print(model(torch.randn(3, 4).cuda()))  # expect: TDL102  # fails: device
