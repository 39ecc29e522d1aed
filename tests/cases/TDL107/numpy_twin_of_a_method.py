import torch


class Skeleton:
    def __init__(self, offsets, device):
        self.offsets = offsets.to(device)

    def joints(self):
        return self.offsets.cumsum(0)

    def joints_np(self):
        return self.joints().numpy()


print(Skeleton(torch.ones(4), "cpu").joints_np(), Skeleton(torch.ones(4), "cuda").joints())
