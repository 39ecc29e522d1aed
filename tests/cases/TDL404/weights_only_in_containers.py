# not run: needs NCCL
from torch import nn


class Panel(nn.Module):
    def __init__(self):
        super().__init__()
        self.judges = nn.ModuleList([nn.Linear(4, 1), nn.Linear(4, 1)])


model = nn.parallel.DistributedDataParallel(Panel(), device_ids=[0])  # expect: TDL404
