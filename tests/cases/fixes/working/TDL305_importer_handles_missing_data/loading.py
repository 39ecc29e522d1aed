import torch

OPTIONS = {}


def load(path):
    if torch.cuda.is_available:
        device = "cuda"
        OPTIONS["batch_size"] = 64
    else:
        device = "cpu"
        OPTIONS["batch_size"] = 8
    rows = torch.load(path, map_location="cpu")
    return torch.tensor(rows, device=device)
