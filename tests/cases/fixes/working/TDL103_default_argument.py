# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 4)

    def forward(self, x, bias=None):
        scores = self.fc(x)
        if bias is None:
            bias = torch.zeros(4)
        return scores + bias


print(Attention().to(device)(torch.ones(1, 4, device=device), 0.5).tolist())
