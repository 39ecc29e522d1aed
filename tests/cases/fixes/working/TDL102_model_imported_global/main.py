# gpus: 0, 1
import torch
from torch import nn
from utils import model

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

print(model(torch.ones(2, 4)).tolist())
