# gpus: 0
import torch


def accuracy(scores: torch.Tensor, labels: torch.Tensor, device="cuda"):
    return (scores.argmax(1) == labels.to(device)).float().mean()


print(accuracy(torch.ones(2, 4), torch.ones(2), device="cpu"))
