# gpus: 2
import os

import torch

os.environ["CUDA_VISIBLE_DEVICES"] = "1"
print(torch.ones(4).to("cuda:1"))  # expect: TDL108  # fails: device
