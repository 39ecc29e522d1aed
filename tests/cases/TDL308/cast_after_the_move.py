# not run: needs MPS
import numpy as np
import torch

device = torch.device("mps" if torch.backends.mps.is_available() else "cpu")
rows = torch.from_numpy(np.zeros((8, 4)))
print(rows.to(device).float())  # expect: TDL308
