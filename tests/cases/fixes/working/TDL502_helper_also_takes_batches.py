# gpus: 1
import torch


class Batch:
    def __init__(self, values):
        self.values = values

    def to(self, device, non_blocking):
        return Batch(self.values.to(device))

    def tolist(self):
        return self.values.tolist()


def fetch(value):
    return value.to("cpu", non_blocking=True)


scores = torch.arange(3.0, device="cuda")
print(len(fetch(scores).tolist()))
print([each.tolist() for each in map(fetch, [Batch(scores)])])
