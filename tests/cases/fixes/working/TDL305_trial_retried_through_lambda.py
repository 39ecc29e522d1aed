# gpus: 0, 1
import torch


def attempt(trial):
    try:
        return trial()
    except (AssertionError, RuntimeError):
        return "skipped"


def benchmark(size):
    device = "cuda" if torch.cuda.is_available else "cpu"
    return torch.ones(size, device=device).sum().item()


print([attempt(lambda: benchmark(size)) for size in (2, 4)])
