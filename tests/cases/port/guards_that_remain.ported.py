# not run: it lists what is left
from distutils.util import strtobool

import torch

from elsewhere import args, model
from device_choice import best_device, get_device_rng_state, has_accelerator

use_cuda = has_accelerator()
assert use_cuda  # left: stops the program on the CPU
assert has_accelerator() and args.gpu >= 0  # left: stops the program on the CPU
args.n_gpu = torch.cuda.device_count()
if args.n_gpu > 0:  # left: guards a move
    model.to(best_device())
if torch.cuda.device_count() == 1:  # left: guards a move
    model.to(best_device())
model.to("cuda" + ":" + args.gpu)  # left: builds the name of a CUDA device
model.type(f"torch.cuda.{args.kind}Tensor")  # left: builds the name of a CUDA type
wait = torch.cuda.synchronize  # left: under another name
state = get_device_rng_state()
