# gpus: 2
# meta: yes
import argparse

import torch
from device_choice import best_device

parser = argparse.ArgumentParser()
parser.add_argument("--device", default=best_device(), choices=["cpu", "cuda"])
parser.add_argument("--gpu", default=1, type=int)
parser.add_argument("--cuda", dest="cuda", action="store_true")
args = parser.parse_args([])
SETTINGS = {"device": best_device(1), "label": "cuda"}


def ones(where=best_device()):
    return torch.ones(2, device=where)


index = "1"
for device in (args.device, SETTINGS["device"], best_device(args.gpu), best_device(1), best_device(index), best_device(0)):
    print(ones(device))
print(ones(), ones(best_device()), torch.ones(1).to(best_device(args.gpu)), torch.ones(1, device=best_device()))
print("cuda", SETTINGS["label"], SETTINGS.get("cuda"), hasattr(torch, "cuda"), "cuda:0".replace("cuda", ""))
