# gpus: 0
import numpy as np
import torch
from lib import Weigh

device = "cuda" if torch.cuda.is_available() else "cpu"
out, total = Weigh()(torch.ones(3, device=device), np.arange(3.0))
print(out.tolist(), total.tolist())
