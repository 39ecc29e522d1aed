# gpus: 0, 1
import torch


def why_unavailable():
    try:
        probe = torch.zeros(1).to("mps")
    except RuntimeError as error:
        return type(error).__name__
    return str(probe.device)


print(why_unavailable())
