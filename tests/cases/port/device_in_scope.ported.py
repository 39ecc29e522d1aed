# gpus: 2
# meta: yes
import torch
from device_choice import best_device, has_accelerator

device = torch.device(best_device() if has_accelerator() else "cpu")


class Early:
    def __init__(self):
        self.build()
        self.device = best_device()

    def build(self):
        print(torch.ones(1).to(device))


class Late:
    def __init__(self):
        self.device = best_device()

    def zeros(self):
        return torch.zeros(1).to(device)


def other_card():
    device = best_device(1)
    return torch.ones(1).to(best_device()), torch.ones(1).to(device)


def on_host(device="cpu"):
    return torch.ones(1).to(best_device()), torch.ones(1).to(device)


Early()
print(torch.ones(1).to(device), Late().zeros(), other_card(), on_host())
