# gpus: 0, 2
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

for index in range(torch.cuda.device_count()):
    print(torch.ones(1).cuda(index))
print([torch.ones(1, device=f"cuda:{index}") for index in range(torch.cuda.device_count())], device)
