# not run: it lists what is left
from distutils.util import strtobool

import torch

from elsewhere import args, model

use_cuda = torch.cuda.is_available()
assert use_cuda  # left: stops the program on the CPU
assert torch.cuda.is_available() and args.gpu >= 0  # left: stops the program on the CPU
args.n_gpu = torch.cuda.device_count()
if args.n_gpu > 0:  # left: guards a move
    model.cuda()
if torch.cuda.device_count() == 1:  # left: guards a move
    model.cuda()
model.to("cuda" + ":" + args.gpu)  # left: builds the name of a CUDA device
model.type(f"torch.cuda.{args.kind}Tensor")  # left: builds the name of a CUDA type
wait = torch.cuda.synchronize  # left: under another name
state = torch.cuda.random.get_rng_state()
