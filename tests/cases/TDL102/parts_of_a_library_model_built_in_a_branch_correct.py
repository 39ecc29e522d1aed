# not run: it needs torchvision
import sys

import torchvision
import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

if len(sys.argv) < 9:
    features = nn.Sequential(*list(torchvision.models.vgg19().features.children())[:5]).to(device)
if len(sys.argv) < 4:
    print(features(torch.ones(1, 3, 8, 8, device=device)))
