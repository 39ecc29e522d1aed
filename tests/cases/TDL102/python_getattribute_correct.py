import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Statistics:
    def __init__(self):
        self.mean = torch.zeros(4)

    def __getattribute__(self, name):
        value = super().__getattribute__(name)
        return value.to(device) if torch.is_tensor(value) else value


Statistics().mean  # reveal: Tensor(unknown: unknown code may have moved it)
print(torch.ones(8, 4, device=device) - Statistics().mean)
