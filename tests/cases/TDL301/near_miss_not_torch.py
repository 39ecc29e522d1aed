import io

import torch

from json import load

print(load(io.StringIO("[1, 2]")), torch.ones(1))
