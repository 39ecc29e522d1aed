# gpus: 0, 1
import torch
from agent import Scale

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(Scale(device)(torch.ones(2)).tolist())
