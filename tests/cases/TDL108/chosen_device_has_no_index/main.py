import torch
from noise import jitter

device = torch.device("cuda")
print(jitter(torch.ones(4, device=device)))
