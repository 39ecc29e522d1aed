import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(torch.from_numpy(np.zeros((8, 4))).to(device), torch.zeros(4, dtype=torch.float64, device=device))
