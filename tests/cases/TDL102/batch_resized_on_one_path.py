import sys

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

model = nn.Conv2d(1, 1, 1).to(device)
images = torch.ones(1, 1, 4, 4)
if len(sys.argv) < 9:
    images = nn.functional.upsample(images, size=(8, 8))
print(model(images))  # expect: TDL102  # fails: device
