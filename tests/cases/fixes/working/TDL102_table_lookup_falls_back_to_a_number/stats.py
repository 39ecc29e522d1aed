import torch

MEAN = {"cifar": torch.tensor([0.4, 0.5, 0.4, 0.5])}
