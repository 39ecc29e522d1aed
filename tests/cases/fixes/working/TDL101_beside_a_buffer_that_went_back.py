# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Shift(nn.Module):
    def __init__(self):
        super().__init__()
        self.offset = nn.Buffer(torch.ones(3).to(device))

    def forward(self):
        rows = torch.zeros(3)
        rows.to(device)
        return rows + self.offset


model = nn.Sequential(Shift())
for layer in model.children():
    layer.cpu()
    print(layer())
