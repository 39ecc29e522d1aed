# gpus: 0, 1
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def supported(function, *args):
    try:
        function(*args)
    except RuntimeError:
        return False
    return True


def ramp_loss(pred, target):
    return ((pred - target) * torch.arange(pred.size(0)) + pred * torch.ones(3)).sum()


x = torch.ones(3, device=DEVICE)
print(supported(ramp_loss, x, x))
