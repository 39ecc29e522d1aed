import numpy as np
import torch

from elsewhere import load_scores

print(load_scores().numpy(), np.array(torch.relu(load_scores())))
