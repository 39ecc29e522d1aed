# gpus: 2
# meta: yes
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Early:
    def __init__(self):
        self.build()
        self.device = "cuda"

    def build(self):
        print(torch.ones(1).cuda())


class Late:
    def __init__(self):
        self.device = "cuda"

    def zeros(self):
        return torch.zeros(1).cuda()


def other_card():
    device = "cuda:1"
    return torch.ones(1).cuda(), torch.ones(1).to(device)


def on_host(device="cpu"):
    return torch.ones(1).cuda(), torch.ones(1).to(device)


Early()
print(torch.ones(1).cuda(), Late().zeros(), other_card(), on_host())
