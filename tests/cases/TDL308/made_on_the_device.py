# not run: needs MPS
import numpy as np
import torch

device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
total = torch.zeros(4, dtype=torch.float64, device=device)  # expect: TDL308
grid = torch.tensor(np.linspace(0, 1, 4), device=device)  # expect: TDL308
exact = torch.ones(4, device=device).double()  # expect: TDL308
column = torch.ones(4).double().unsqueeze(1).to(device)  # expect: TDL308
