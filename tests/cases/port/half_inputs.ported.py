# not run: pretend GPUs do not cast
import torch
from torch import nn
from device_choice import best_device

layer = nn.Linear(2, 2).to(best_device())
with torch.autocast(best_device(), dtype=torch.float16):
    print(layer(torch.ones(1, 2).to(best_device()).half()).dtype)
recurrent = nn.LSTM(2, 2)
