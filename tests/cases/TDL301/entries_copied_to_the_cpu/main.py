# not run: the files come from another run
import torch
from torch import nn

nn.Linear(4, 4).load_state_dict(torch.load("body.pt"))
nn.Linear(4, 2).load_state_dict(torch.load("head.pt"))
