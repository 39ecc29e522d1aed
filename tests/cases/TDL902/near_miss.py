# gpus: 0, 1
import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(torch.zeros(4, 4, device=device))
print(torch.zeros(4, 4).to(torch.float64))
print(torch.from_numpy(np.ones(4)).to(device))
