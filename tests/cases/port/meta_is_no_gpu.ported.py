import torch
from device_choice import best_device


def fetched(x):
    return x.cpu().sum() if x.device.type in ("cuda", "mps", "xpu") else x.sum()


print(fetched(torch.ones(1, device="meta")), fetched(torch.ones(1).to(best_device())))
