"""Tempts `self.pos.weight.device`, though a pruned weight stays behind until the layer's next call."""

# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
from torch.nn.utils import prune
from net import Net
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def small():
    m = Net().to(device)
    prune.l1_unstructured(m.pos, "weight", .5)
    return m
m = small()
m.cpu()
print(m(3).tolist())
