# not run: the file comes from another run
import sys

import torch
from torch import nn

nn.Linear(4, 2).load_state_dict(torch.load(sys.argv[1]))
