import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def is_host(where):
    return where == "cpu" or getattr(where, "type", None) == "cpu"


print(is_host(device), is_host("cpu"), device == "auto")
