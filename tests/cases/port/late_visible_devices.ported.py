# gpus: 2
import os

import torch
from device_choice import best_device

device = torch.device(best_device())


def zeros(where=best_device()):
    return torch.zeros(1, device=where)


os.environ["CUDA_VISIBLE_DEVICES"] = "1"
print(zeros(), torch.ones(1).to(device), torch.cuda.device_count())
