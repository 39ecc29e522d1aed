import torch
from torch import nn

torch.manual_seed(0)
teacher, student = nn.Linear(4, 2), nn.Linear(4, 2).cuda()
x = torch.ones(8, 4)
with torch.autocast("cuda", dtype=torch.bfloat16):
    guess = student(x.cuda())
    target = teacher(x)  # left: full precision
    gram = x @ x.T  # left: full precision
    kept = torch.mm(guess, guess.T).cpu()
    with torch.autocast("cuda", enabled=False):
        exact = teacher(x)
print(guess.dtype, target.dtype, gram.dtype, kept.dtype, exact.dtype)
