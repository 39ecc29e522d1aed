import torch
from elsewhere import load_array, pick_device, precision

device = torch.device("mps" if torch.backends.mps.is_available() else "cpu")
print(torch.from_numpy(load_array()).to(device))
print(torch.ones(4, dtype=precision, device=device))
print(torch.ones(4, dtype=torch.float64).to(pick_device()))
