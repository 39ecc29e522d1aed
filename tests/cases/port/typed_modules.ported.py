# gpus: 2
import torch
from torch import nn
from device_choice import as_tensor_type, best_device, device_tensor_type, move_and_cast


def cast(x, kind=device_tensor_type(torch.FloatTensor)):
    return as_tensor_type(x, kind)


norm = move_and_cast(nn.BatchNorm1d(1).to(best_device(1)), torch.float32)
print(norm.weight, norm.num_batches_tracked.dtype, cast(torch.ones(1)))
