# gpus: 0, 1
import torch
from ops import Trainer
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Trainer(device).probe(nn.Linear(2, 1)))
