# gpus: 2
# meta: yes
import argparse

import torch

parser = argparse.ArgumentParser()
parser.add_argument("--device", default="cuda", choices=["cpu", "cuda"])
parser.add_argument("--gpu", default=1, type=int)
parser.add_argument("--cuda", dest="cuda", action="store_true")
args = parser.parse_args([])
SETTINGS = {"device": "cuda:1", "label": "cuda"}


def ones(where="cuda"):
    return torch.ones(2, device=where)


index = "1"
for device in (args.device, SETTINGS["device"], f"cuda:{args.gpu}", "cuda:%d" % 1, "cuda:" + index, "cuda:{}".format(0)):
    print(ones(device))
print(ones(), ones("cuda"), torch.ones(1).to(args.gpu), torch.ones(1, device=f"cuda"))
print("cuda", SETTINGS["label"], SETTINGS.get("cuda"), hasattr(torch, "cuda"), "cuda:0".replace("cuda", ""))
