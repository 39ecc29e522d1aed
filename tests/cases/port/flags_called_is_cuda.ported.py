# gpus: 0, 1
import argparse

import torch
from torch.nn.utils import rnn
from device_choice import best_device

parser = argparse.ArgumentParser()
parser.add_argument("--is_cuda", action="store_true")
hp, x = parser.parse_args([]), torch.ones(1)
packed = rnn.pack_sequence([x])
if hp.is_cuda:
    x = x.to(best_device())
if packed.is_cuda:
    x = x.to(best_device())
print(x)
