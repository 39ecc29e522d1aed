# a run reports: TDL307
import os

import torch

torch.cuda.set_device(0)
os.environ["CUDA_VISIBLE_DEVICES"] = "0"
print(torch.ones(4).cuda())
