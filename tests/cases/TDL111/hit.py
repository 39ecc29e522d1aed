import torch


class Scaler:
    def __init__(self):
        self.mean = torch.zeros(4)
        self.spread = torch.ones(4)

    def to(self, device):
        self.mean = self.mean.to(device)
        return self

    def forward(self, rows):
        return (rows - self.mean) / self.spread  # expect: TDL111 (error)  # fails: device


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
scaler = globals()["Scaler"]().to(device)
print(scaler.forward(torch.ones(2, 4, device=device)))
