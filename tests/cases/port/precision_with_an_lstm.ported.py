import torch
from torch import nn
from device_choice import best_device, has_accelerator

use_amp, layer = True, nn.LSTM(2, 2).to(best_device())
scaler = torch.amp.GradScaler(best_device())
with torch.autocast(best_device(), enabled=has_accelerator() and (use_amp or False), dtype=torch.float16), torch.autocast(best_device(), enabled=has_accelerator()):
    print(layer(torch.ones(3, 1, 2).to(best_device()))[0].shape)
