# gpus: 0, 1
import torch


def fast(values):
    device = "cuda" if torch.cuda.is_available else "cpu"
    return torch.tensor(values, device=device).half().sum().item()


def exact(values):
    return sum(values)


for backend in (fast, exact):
    try:
        print(backend([0.1, 0.2, 0.3]))
        break
    except (AssertionError, RuntimeError):
        continue
