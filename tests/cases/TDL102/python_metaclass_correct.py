import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Placed(type):
    def __call__(cls, *args, **kwargs):
        instance = super().__call__(*args, **kwargs)
        for name, value in list(vars(instance).items()):
            setattr(instance, name, value.to(device))
        return instance


class Statistics(metaclass=Placed):
    def __init__(self):
        self.mean = torch.zeros(4)


Statistics().mean  # reveal: Tensor(unknown: unknown code may have moved it)
print(torch.ones(8, 4, device=device) - Statistics().mean)
