"""Tempts `self.pos.weight.device`, though `weight` is a method of a quantized embedding."""

# gpus: 0
import torch
from torch import nn

torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.tok = nn.Embedding(8, 4)
        self.pos = nn.Embedding(8, 4)
    def forward(self, ids):
        return self.tok(ids) + self.pos(torch.arange(ids.size(1)))
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
m = Net().to(device)
print(m(torch.tensor([[1, 2]], device=device)).shape)
q = torch.ao.quantization.quantize_dynamic(Net().eval(), {nn.Embedding: torch.ao.quantization.float_qparams_weight_only_qconfig})
print(q(torch.tensor([[1, 2]])).shape)
