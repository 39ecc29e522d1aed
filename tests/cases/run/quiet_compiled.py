import torch
from torch import nn

model, x = nn.Linear(3, 3).cuda(), torch.ones(3).cuda()
compiled = torch.compile(model, mode="max-autotune")
assert (compiled(x) + x).is_cuda and "_orig_mod.weight" in compiled.state_dict()
assert (torch.jit.script(model)(x) + x).is_cuda
torch.jit.trace(model, x).save("traced.pt")
assert (torch.jit.load("traced.pt")(x) + x).is_cuda
