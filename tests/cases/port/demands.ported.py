import sys

import torch
from device_choice import best_device




def check():
    pass


device = best_device(0)
x = torch.ones(2).to(best_device())
check()
print(x.to(device))
