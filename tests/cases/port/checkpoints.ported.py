# gpus: 2
import os

import torch
from device_choice import best_device, saved_location

if not os.path.exists("saved.pt"):
    torch.save({"first": torch.ones(1).to(best_device()), "second": torch.ones(1).to(best_device(1)), "host": torch.ones(1)}, "saved.pt")
use_gpu, place = True, None
print(torch.load("saved.pt", map_location=saved_location()))
print(torch.load("saved.pt", map_location=best_device(1)))
print(torch.load("saved.pt", saved_location() if use_gpu else "cpu"))
print(torch.load("saved.pt", map_location=place or saved_location()))
print(torch.load("saved.pt", map_location="cpu"))
