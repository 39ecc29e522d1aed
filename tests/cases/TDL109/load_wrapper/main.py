# gpus: 0
# first run: save.py
import torch


def load_weights(path, map_location=None):
    return torch.load(path, map_location=map_location)  # fails: device


def restore(path, device):
    return load_weights(path).to(device)  # expect: TDL109


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
print(restore("weights.pt", device))
