# gpus: 0
import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x = torch.ones(3, device=device)
view = x.numpy()
np.multiply(view, 2, view)
assert x.sum().item() == 6
