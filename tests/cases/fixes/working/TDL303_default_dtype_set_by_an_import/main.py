# gpus: 0, 1
import torch
from torch import nn
import io
import precision

torch.manual_seed(0)

class Shift(nn.Module):
    def forward(self, x):
        return x + torch.full((4,), 0.1, device=x.device)


traced = torch.jit.trace(Shift(), torch.ones(4))
torch.jit.save(traced, io.BytesIO())
out = traced(torch.zeros(4))
print(out.dtype, round(out[0].item(), 12))
