import torch
from torch import nn

def spread(features):
    return (features @ torch.eye(4)).tolist()
