# gpus: 0, 1
import torch


def best_score():
    best = 0.0
    try:
        device = "cuda" if torch.cuda.is_available else "cpu"
        best = torch.ones(3, device=device).sum().item()
    finally:
        return best


print(best_score())
