import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def blend(a, b):
    return (a + b).tolist()


def run(x, fn):
    bounds = torch.tensor([1.0, 2.0])
    return fn(x.to(device), bounds)


def demo():
    return run(torch.ones(2), blend)
