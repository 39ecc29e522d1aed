# not run: it needs NCCL
import torch
from torch import nn
from torch.nn.parallel import DistributedDataParallel as DDP


class Encoder(nn.Linear):
    def forward(self, x):
        self.features = super().forward(x).detach()
        return x


model = DDP(Encoder(4, 2).cuda())
model(torch.ones(8, 4, device="cuda"))
print(model.module.features)
