import torch


class Trainer:
    def step(self, x, weight):
        return x * weight

    def run(self):
        device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        weight = torch.ones(3, device=device)
        x = torch.arange(3.0)
        x.to(device)
        return self.step(x, weight)
