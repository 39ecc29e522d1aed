import os

import torch

from zoo import LAYERS

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
layer = LAYERS[os.environ.get("LAYER", "linear")](4, 2).to(device)
print(layer(torch.ones(2, 4, device=device)))  # expect: TDL102 (error)  # fails: device
