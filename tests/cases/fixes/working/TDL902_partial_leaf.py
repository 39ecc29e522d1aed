# gpus: 0, 1
import torch
from functools import partial

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
zeros = partial(torch.zeros, requires_grad=True)
weight = zeros(3).to(device)
print(weight.is_leaf)
