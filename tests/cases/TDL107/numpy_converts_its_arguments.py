import numpy as np
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
rows = torch.ones(8, 4, device=device)
print(np.clip(rows, 0, 1))  # expect: TDL107  # fails: device
print(np.transpose(rows, (1, 0)))  # expect: TDL107
print(np.round(rows))  # expect: TDL107
print(np.dot(np.ones(8), rows))  # expect: TDL107
np.savez("rows", rows=rows)  # expect: TDL107
