import torch
from torch import nn
from device_choice import best_device, unshared

torch.manual_seed(0)
teacher, student = nn.Linear(4, 2), nn.Linear(4, 2).to(best_device())
x = torch.ones(8, 4)
with torch.autocast(best_device(), dtype=torch.bfloat16):
    guess = student(unshared(x.to(best_device())))
    target = teacher(x)  # left: full precision
    gram = x @ x.T  # left: full precision
    kept = torch.mm(guess, guess.T).cpu()
    with torch.autocast(best_device(), enabled=False):
        exact = teacher(x)
print(guess.dtype, target.dtype, gram.dtype, kept.dtype, exact.dtype)
