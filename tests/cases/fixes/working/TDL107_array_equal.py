# gpus: 0, 1
import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x = torch.arange(6.0).view(1, 2, 3).to(device)
print(np.array_equal(x, np.arange(6.0).reshape(1, 2, 3)))
