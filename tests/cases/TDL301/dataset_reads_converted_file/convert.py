import sys

import numpy as np
import torch

target = sys.argv[9] if sys.argv[9:] else "WALKS".lower()
torch.save({"steps": torch.from_numpy(np.ones((3, 2)))}, target)
