import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Masked(nn.Module):
    def __init__(self, mask):
        super().__init__()
        self.fc = nn.Linear(4, 4)
        self.register_buffer("mask", mask)

    def forward(self, x):
        return self.fc(x) * self.mask


mask = torch.ones(4)
model = Masked(mask)
for unit in range(3):
    mask[unit] = 0
    print(model(torch.ones(1, 4, device=device)).sum().item())
