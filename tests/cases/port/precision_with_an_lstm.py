import torch
from torch import nn

use_amp, layer = True, nn.LSTM(2, 2).cuda()
scaler = torch.cuda.amp.GradScaler()
with torch.cuda.amp.autocast(use_amp or False), torch.autocast("cuda", enabled=True):
    print(layer(torch.ones(3, 1, 2).cuda())[0].shape)
