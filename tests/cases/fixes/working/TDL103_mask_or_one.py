# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Pool(nn.Module):
    def __init__(self, causal):
        super().__init__()
        self.causal = causal
        self.fc = nn.Linear(3, 3)

    def forward(self, x):
        scores = self.fc(x)
        mask = 1
        if self.causal:
            mask = torch.tril(torch.ones(3, 3))
        return scores * mask


print(Pool(False).to(device)(torch.ones(3, 3, device=device)).tolist())
