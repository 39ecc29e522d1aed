# gpus: 0, 2
import torch
from torch import nn


class Centred(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)

    def forward(self, rows):
        self.mean = rows.mean(1, keepdim=True).detach()
        return self.layer(rows - self.mean) + self.mean


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.DataParallel(Centred().to(device))
print(torch.mean(model(torch.ones(8, 4, device=device))).shape)
