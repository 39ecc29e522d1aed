"""An unrelated object's attribute has the name of an option."""
# gpus: 0, 1

import argparse
import torch
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
import ops
p = argparse.ArgumentParser()
p.add_argument("--name", default="same")
args = p.parse_args([])
def apply(name, x):
    return getattr(ops, name)(x)
import json
step = argparse.Namespace(**json.loads('{"name": "host"}'))
y = getattr(ops, step.name)(torch.ones(2).to(device))
print((y + torch.ones(2)).sum().item())
