# gpus: 0, 1
import torch
from lib import shift

print(shift(torch.float16).tolist())
