import numpy as np
import torch

scores = torch.ones(4, device="cuda")
print(np.array(scores.cpu()))  # expect: TDL107  # fails: device
