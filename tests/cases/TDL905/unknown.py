import torch

from elsewhere import cuda

with cuda.amp.autocast():
    print(torch.ones(4))
