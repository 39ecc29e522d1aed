import torch


class Waves:
    def __init__(self, device="cpu"):
        self.device = device

    def draw(self):
        return torch.ones(4, device=self.device)


def prepare(device):
    waves = Waves()
    drawn = waves.draw()
    return drawn.to(device)


prepare("cpu")
