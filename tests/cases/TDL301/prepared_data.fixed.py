import torch


def read_edges():
    return torch.load("../data/roads/edges.pt")


def read_encoder():
    return torch.load("data/pretrained/encoder.pt", map_location=None if torch.cuda.device_count() else "cpu")  # expect: TDL301
