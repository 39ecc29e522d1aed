import torch
from shifting import shifted

torch.set_default_device("cuda")
print(shifted())
