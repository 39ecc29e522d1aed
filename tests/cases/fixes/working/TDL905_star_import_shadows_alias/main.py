# gpus: 0, 1
import torch
from torch import cuda

from config import *

print(batch_size, torch.cuda.memory_cached())
