import torch


class Scaler:
    def __init__(self):
        self.mean = torch.zeros(4)
        self.spread = torch.ones(4)
        self.counts = torch.zeros(4)

    def to(self, device):
        self.mean = self.mean.to(device)
        self.spread = self.spread.to(device)
        return self

    def forward(self, rows):
        self.counts += (rows != 0).sum(0).cpu()
        return (rows - self.mean) / self.spread


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Scaler().to(device).forward(torch.ones(2, 4, device=device)))
