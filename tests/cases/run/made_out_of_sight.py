import numpy as np
import torch
from torch import nn

x = torch.ones(3, device="cuda")
first = torch.from_numpy(np.ones(3, dtype="float32"))  # born: TDL102
second = torch.Tensor([1, 2, 3])  # born: TDL102
third = x.type(torch.FloatTensor)  # born: TDL102
print(x + first)  # run: TDL102
print(x + second)  # run: TDL102
print(x + third)  # run: TDL102
