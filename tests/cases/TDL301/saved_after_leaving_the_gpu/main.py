# not run: the file comes from another run
import torch
from torch import nn

net = nn.Linear(4, 2)
net.load_state_dict(torch.load("settled.pt")["weights"])
