# gpus: 1
import torch

from export import to_list


class Batch:
    def __init__(self, values):
        self.values = values

    def cuda(self):
        return Batch(self.values.cuda())

    def to(self, device, non_blocking=True):
        return Batch(self.values.to(device, non_blocking=non_blocking))

    def tolist(self):
        return self.values.tolist()


print(len(to_list(Batch(torch.arange(3.0)))))
