# gpus: 0, 1
import os

import torch

from store import read, write

torch.manual_seed(0)
write("run.pt")
checkpoint = read("run.pt")
os.environ["CUDA_VISIBLE_DEVICES"] = ""
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(checkpoint["weight"].to(device).cpu().tolist(), device.type)
