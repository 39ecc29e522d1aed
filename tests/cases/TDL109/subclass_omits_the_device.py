import torch


class Sampler:
    def __init__(self, device="cpu"):
        self.device = device

    def draw(self):
        return torch.randn(4, device=self.device)


class ScaledSampler(Sampler):
    def __init__(self, device):
        super().__init__()
        self.device = device
        self.scale = torch.ones(4, device=device)

    def scaled(self):
        return self.draw() * self.scale


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(ScaledSampler(device).scaled())
