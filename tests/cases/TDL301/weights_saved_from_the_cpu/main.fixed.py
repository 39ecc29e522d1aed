# not run: the files come from another run
import sys

import torch
from torch import nn

nn.Linear(4, 2).load_state_dict(torch.load(sys.argv[1])["weights"])
torch.optim.SGD([], lr=1).load_state_dict(torch.load(sys.argv[2], map_location=None if torch.cuda.is_available() else "cpu")["optimizer"])  # expect: TDL301
