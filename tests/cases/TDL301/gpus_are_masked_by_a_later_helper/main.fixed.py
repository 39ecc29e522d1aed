# not run: it needs a checkpoint
import torch
import torch.nn as nn
from utils import setup_gpu

ckpt = torch.load("ck.pt", map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301
setup_gpu("1")
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 1).to(device)
model.load_state_dict(ckpt["model"])
print(list(ckpt), "visible GPUs:", torch.cuda.device_count(), model.bias.device)
