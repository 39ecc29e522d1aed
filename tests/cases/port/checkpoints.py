# gpus: 2
import os

import torch

if not os.path.exists("saved.pt"):
    torch.save({"first": torch.ones(1).cuda(), "second": torch.ones(1).cuda(1), "host": torch.ones(1)}, "saved.pt")
use_gpu, place = True, None
print(torch.load("saved.pt"))
print(torch.load("saved.pt", map_location="cuda:1"))
print(torch.load("saved.pt", None if use_gpu else "cpu"))
print(torch.load("saved.pt", map_location=place))
print(torch.load("saved.pt", map_location="cpu"))
