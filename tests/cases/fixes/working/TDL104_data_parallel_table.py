# gpus: 0
import torch
from torch import nn


class Embed(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 3)
        self.table = torch.arange(3.0)

    def forward(self, x):
        h = self.fc(x).view(-1, 3)
        return h + self.table.view(1, 3)


device = "cuda" if torch.cuda.is_available() else "cpu"
model = nn.DataParallel(Embed().to(device))
print(model(torch.ones(4, 3, device=device)).shape)
