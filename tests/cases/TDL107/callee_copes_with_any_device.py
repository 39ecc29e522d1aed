import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def centre(values):
    return values - torch.ones(1, device=values.device)


def report(values):
    return centre(values).tolist(), values.numpy()


print(report(torch.ones(4)), centre(torch.ones(4, device=device)))
