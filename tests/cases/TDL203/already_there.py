import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Table(nn.Module):
    def __init__(self, device):
        super().__init__()
        self.rows = nn.Parameter(torch.ones(4).to(device)).to(device)


assert list(Table(device).parameters())
