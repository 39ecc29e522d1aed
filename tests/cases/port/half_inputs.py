# not run: pretend GPUs do not cast
import torch
from torch import nn

layer = nn.Linear(2, 2).cuda()
with torch.autocast("cuda", dtype=torch.float16):
    print(layer(torch.ones(1, 2).cuda().half()).dtype)
recurrent = nn.LSTM(2, 2)
