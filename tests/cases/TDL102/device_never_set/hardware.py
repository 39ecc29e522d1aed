import torch

device = None


def use_gpu():
    global device
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def ones(*size):
    return torch.ones(*size).to(device)
