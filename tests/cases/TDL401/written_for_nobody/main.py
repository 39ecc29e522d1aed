import torch
from layers import Framer
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.DataParallel(Framer(4, 4).to(device))
model(torch.ones(2, 4, device=device))
