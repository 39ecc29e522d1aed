import numpy as np
import torch
from torch import nn
from torch.nn.utils import clip_grad_norm_

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2).to(device)
model(torch.ones(8, 4, device=device)).sum().backward()
print(np.isnan(clip_grad_norm_(model.parameters(), 1.0).cpu()))  # expect: TDL107  # fails: device
