# not run: needs accelerate and lightning
import lightning
import torch
from accelerate import Accelerator
from torch import nn

on_the_cpu = Accelerator(cpu=True).prepare(nn.Linear(4, 2))
print(on_the_cpu(torch.ones(8, 4)))

fabric = lightning.Fabric()
with fabric.init_module():
    model = nn.Linear(4, 2)
print(model(torch.ones(8, 4, device=fabric.device)))
