# not run: needs NCCL
import sys

from torch import nn


class Headed(nn.Module):
    def __init__(self, core):
        super().__init__()
        self.core, self.head = core, nn.Linear(2, 2)


model = nn.Linear(4, 2)
if "--head" in sys.argv:
    model = Headed(model)
model = nn.parallel.DistributedDataParallel(model, device_ids=[0])  # expect: TDL404
