# not run: it needs a checkpoint
import torch
import torch.nn as nn
from utils import run_workers

ckpt = torch.load("ck.pt", map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301
print(list(ckpt), flush=True)


def work():
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = nn.Linear(4, 1).to(device)
    model.load_state_dict(ckpt["model"])
    print(model.bias.item(), flush=True)


run_workers(work)
