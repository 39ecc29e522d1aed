# not run: needs MPS
import numpy as np
import torch

device = torch.device("mps" if torch.backends.mps.is_available() else "cpu")
rows = torch.from_numpy(np.zeros((8, 4)))
print(rows.float().to(device))
print(rows.to(device, torch.float32))
print(torch.tensor(np.zeros(4), dtype=torch.float32, device=device))
print(torch.from_numpy(np.zeros(4, dtype=np.float32)).to(device))
print(torch.from_numpy(np.zeros(4).astype("float32")).to(device))
print(torch.ones(4, device=device).cpu().double())
if device.type != "mps":
    print(rows.to(device))
