import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Placed:
    def __init__(self, source):
        self.source = source

    def __getattr__(self, name):
        return getattr(self.source, name).to(device)


class Statistics:
    def __init__(self):
        self.mean = torch.zeros(4)


Placed(Statistics()).mean  # reveal: unknown: its source is not understood
print(torch.ones(8, 4, device=device) - Placed(Statistics()).mean)
