# gpus: 0, 1
import numpy as np
import torch

from lib import Positions

model = Positions()
model.table = np.ones((8, 4), dtype="float32")
print(model(torch.ones(2, 4)))
