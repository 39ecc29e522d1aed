# gpus: 2
import os

import torch

device = torch.device("cuda")


def zeros(where="cuda"):
    return torch.zeros(1, device=where)


os.environ["CUDA_VISIBLE_DEVICES"] = "1"
print(zeros(), torch.ones(1).to(device), torch.cuda.device_count())
