# gpus: 0, 1
import torch
from torch import nn

if torch.cuda.is_available():
    device = torch.device("cuda")
elif torch.backends.mps.is_available():
    device = torch.device("mps")
else:
    device = torch.device("cpu")
model = nn.Linear(4, 3).to(device)
x = torch.ones(2, 4).to(device)
mask = torch.ones(2, 3)
if x.is_cuda:
    mask = mask.cuda()
else:
    mask = mask.to(device)
print(model(x) * mask)
