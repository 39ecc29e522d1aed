import torch


class Shuffler:
    def __init__(self, device="cuda"):
        self.device = device

    def order(self, count):
        return list(reversed(range(count)))


def blend(rows, weights, device="cpu"):
    return rows * weights.to(rows.device)


def tensors(rows, device="cpu"):
    return rows.to(device), torch.zeros(2, device=device)


def prepare(rows, device):
    rows, extra = tensors(rows)
    return blend(rows.to(device), torch.ones(4))[Shuffler().order(4)], extra.to(device)


print(prepare(torch.ones(4), "cpu"))
