# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Probe(nn.Module):
    def __init__(self, classes):
        super().__init__()
        self.body = nn.Linear(2, 2)
        self.classes = classes

    def build(self):
        if "head" not in self._modules:
            self.add_module("head", nn.Linear(2, self.classes))

    def parameters(self, recurse=True):
        self.build()
        return super().parameters(recurse)

    def forward(self, x):
        return self.head(self.body(x))


model = Probe(3)
optimizer = torch.optim.Adam(model.parameters())
model.to(device)
print(model(torch.ones(1, 2, device=device)).tolist())
