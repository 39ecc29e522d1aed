import torch


def class_weights():
    counts = torch.tensor([120.0, 30.0, 50.0])
    return counts.sum() / counts
