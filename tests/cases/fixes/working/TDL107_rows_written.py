# gpus: 0
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x = torch.ones(2, 3, device=device)
for row in x.numpy():
    row *= 2
assert x.sum().item() == 12
