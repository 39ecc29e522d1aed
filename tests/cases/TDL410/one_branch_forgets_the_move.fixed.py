# gpus: 2
import sys

import torch
from torch import nn

if len(sys.argv) > 1:
    model = nn.Linear(3, 1).cuda()
else:
    model = nn.Linear(3, 2)
model = nn.DataParallel(model.to("cuda:0" if torch.cuda.is_available() else None))  # expect: TDL410
model(torch.ones(4, 3).cuda())  # fails: device
