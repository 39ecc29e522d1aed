# gpus: 0, 1
import torch


def make(target):
    try:
        values = torch.ones(2).to(target)
        counts = torch.zeros(2, device=target)
    except TypeError:
        counts = torch.zeros(2, dtype=target)
    return values, counts


device = "cuda" if torch.cuda.is_available() else "cpu"
print([each.tolist() for each in make(device)])
for target in {"wide": torch.float64}.values():
    print(make(target))
