# gpus: 0, 1
import torch

device = "cuda" if torch.cuda.is_available() else "cpu"


def card_count():
    if not (torch.cuda.is_available() or torch.xpu.is_available()):
        return 0
    if torch.xpu.is_available():
        return torch.xpu.current_device() + 1
    else:
        return torch.cuda.current_device() + 1


print(card_count(), device)
