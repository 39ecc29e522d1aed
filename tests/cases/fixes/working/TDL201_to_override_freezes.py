# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.backbone = nn.Linear(2, 2)
        self.head = nn.Linear(2, 1)

    def _apply(self, fn, recurse=True):
        super()._apply(fn, recurse)
        self.backbone.requires_grad_(False)
        return self

    def forward(self, x):
        return self.head(self.backbone(x))


model = Net()
optimizer = torch.optim.SGD(filter(lambda p: p.requires_grad, model.parameters()), lr=0.1)
model.to(device)
model.requires_grad_(True)
for _ in range(2):
    optimizer.zero_grad()
    model(torch.ones(1, 2, device=device)).sum().backward()
    optimizer.step()
print(model(torch.ones(1, 2, device=device)).item())
