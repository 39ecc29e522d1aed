# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Prototypes(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(2, 2))
        self.norms = None

    def _apply(self, fn, recurse=True):
        super()._apply(fn, recurse)
        self.norms = self.weight.detach().norm(dim=1)
        return self

    def forward(self, x):
        return x @ self.weight.T / self.norms


pretrained = {"0.weight": torch.full((2, 2), 3.0)}
model = nn.Sequential(Prototypes())
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
model.load_state_dict(pretrained)
model.to(device)
print(model(torch.ones(1, 2, device=device)).tolist())
