import os

import torch

from elsewhere import prepare

prepare()
os.environ["CUDA_VISIBLE_DEVICES"] = "1"
print(torch.ones(4, device="cuda"))
