import torch
import torch.nn as nn
import torch.nn.functional as F
REGISTRY = {}
def register(cls):
    REGISTRY[cls.__name__.lower()] = cls
    return cls
def build(name):
    return REGISTRY[name]()
@register
class Pipeline(nn.Module):
    def __init__(self):
        super().__init__()
        n = torch.cuda.device_count()
        self.first, self.last = ("cuda:0", f"cuda:{n - 1}") if n else ("cpu", "cpu")
        self.a = nn.Linear(3, 3).to(self.first)
        self.b = nn.Linear(3, 1).to(self.last)
    def forward(self, x):
        return self.b(self.a(x).to(self.last))
