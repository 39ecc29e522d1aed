import torch
from torch import nn


class Judge(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 2)
        self.kept = None

    def loss(self, rows, phase):
        if phase == 0:
            self.kept = self.head(rows)
            return self.kept.mean()
        wanted = torch.zeros(rows.size(0), dtype=torch.long, device=rows.device)
        return nn.functional.cross_entropy(self.kept, wanted)  # expect: TDL103  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
judge = globals()["Judge"]().to(device)
for phase in range(2):
    print(judge.loss(torch.randn(3, 4, device=device), phase))
