# gpus: 0, 1
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def score(gains, log):
    device = torch.device(DEVICE)
    weight = torch.ones(3, device=device)
    x = torch.arange(3.0)
    x.to(device)
    log["input"] = x
    gain = gains["train"]
    return x * weight * gain


log = {}
try:
    score(dict.fromkeys(["test"], 1.0), log)
except KeyError:
    print(log)
