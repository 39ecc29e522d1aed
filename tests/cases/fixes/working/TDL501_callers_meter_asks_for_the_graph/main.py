# gpus: 0
import torch
from meters import Meter
from training import train

log = {"loss": Meter()}
train(torch.nn.Linear(2, 1), torch.ones(20, 4, 2), log)
print(log)
