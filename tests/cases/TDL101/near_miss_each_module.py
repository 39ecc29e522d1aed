import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def run(stages, rows):
    for name in stages:
        stages[name].to(device)
    return stages["first"](rows)


def place(parts):
    {name: part.to(device) for name, part in parts.items()}


known = {"first": nn.Linear(2, 2), "second": nn.ReLU(), "third": nn.Linear(2, 2), "scale": torch.ones(())}
for key in ("first", "second", "third"):
    known[key].to(device)
print(known["first"](torch.ones(2, device=device)))
