# gpus: 1
import torch


def fetch(half):
    scores = torch.arange(4.0, device="cuda")
    if half:
        host = scores.half().to("cpu", non_blocking=True)
    else:
        host = scores.to("cpu", non_blocking=True)
    return len(host.tolist())


print(fetch(True), fetch(False))
