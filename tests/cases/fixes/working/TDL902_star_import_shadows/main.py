# gpus: 0, 1
import torch
from torch import tensor

from helpers import *

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

device = torch.device(DEVICE)
print(tensor([1, 2]).to(device).tolist())
