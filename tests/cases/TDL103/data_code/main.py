import torch
from datasets.frames import every_other

print(every_other(torch.ones(4, 2)))
