# gpus: 0
import torch


class Eraser:
    def __init__(self, device="cuda"):
        self.device = device

    def erase(self, patches: torch.Tensor):
        return patches * torch.zeros(4, device=self.device)


print(Eraser("cpu").erase(torch.ones(4)))
