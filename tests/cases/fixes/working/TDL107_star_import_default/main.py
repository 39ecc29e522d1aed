# gpus: 0, 1
import os

import numpy as np
import torch

from defaults import *

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

if os.environ.get("DENSE_THRESHOLDS"):
    THRESHOLDS = torch.linspace(0, 1, 5, device=DEVICE)
print(np.array(THRESHOLDS))
