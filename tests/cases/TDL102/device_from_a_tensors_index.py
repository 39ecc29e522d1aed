import torch


def shifted(rows, offsets):
    index = rows.get_device()
    device = torch.device(f"cuda:{index}") if index >= 0 else torch.device("cpu")
    return torch.zeros(4, device=device) + offsets


print(shifted(torch.ones(4), torch.ones(4)))
